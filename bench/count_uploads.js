// Runs in the studio's page. It counts the meshes and textures that go to the graphics card, in `uploads`.
globalThis.uploads = 0;
for (const name of ["bufferData", "texImage2D", "texStorage2D", "texSubImage2D"]) {
  const original = globalThis.WebGL2RenderingContext.prototype[name];
  globalThis.WebGL2RenderingContext.prototype[name] = function (...given) {
    globalThis.uploads++;
    return original.apply(this, given);
  };
}
