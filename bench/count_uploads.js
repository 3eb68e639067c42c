// Runs in the studio's page. It counts the meshes and textures that go to the graphics card, in `uploads`.
// Writing into a texture that is there already, as a skeleton does with each pose, is no new upload.
globalThis.uploads = 0;
for (const name of ["bufferData", "texImage2D", "texStorage2D"]) {
  const original = globalThis.WebGL2RenderingContext.prototype[name];
  globalThis.WebGL2RenderingContext.prototype[name] = function (...given) {
    // The bones of a skinned mesh go there as a texture of floats, on every frame.
    const isPose = name === "texSubImage2D" && given.some((each) => each instanceof Float32Array);
    if (!isPose) globalThis.uploads++;
    return original.apply(this, given);
  };
}
