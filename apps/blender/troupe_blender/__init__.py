"""File → Import and Export for game files, through troupe's command line."""

from . import operators, speech

bl_info = {
    "name": "troupe",
    "description": "Import and export cutscenes, animations and faces of the games that troupe knows",
    "author": "The troupe authors",
    "version": (0, 2, 0),
    "blender": (3, 4, 0),
    "location": "File > Import-Export",
    "category": "Import-Export",
}


def register() -> None:
    operators.register()
    speech.register()


def unregister() -> None:
    speech.unregister()
    operators.unregister()
