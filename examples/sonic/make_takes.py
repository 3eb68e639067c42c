"""Makes the folder `takes` with eSpeak NG and FFmpeg: Spanish lines for the made-up game in `game`."""

import subprocess
from pathlib import Path

TAKES = Path(__file__).resolve().parent / "takes"

# By the take's name: eSpeak's voice, and the words.
LINES = {
    "0400": ("es+m3", "¡Qué buena mañana!"),
    "0403": ("es+m3", "Vamos a correr."),
    "0411 take 2": ("es+m3", "¿Y mi miel?"),
    "Eggman - 0412": ("es+m7", "¡La tengo toda, hasta la última gota!"),
    "0417": ("es+f4", "¡Aquí estoy!"),
}

if __name__ == "__main__":
    TAKES.mkdir(exist_ok=True)
    for name, (voice, words) in LINES.items():
        speech = subprocess.run(["espeak-ng", "-v", voice, "--stdout", words], check=True, capture_output=True).stdout
        encode = ["ffmpeg", "-v", "error", "-y", "-i", "-", "-bitexact", "-b:a", "24k", str(TAKES / f"{name}.opus")]
        subprocess.run(encode, input=speech, check=True)
