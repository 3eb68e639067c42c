import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Makes `import packed from "FILE?packed"` the file's content, packed with Zstandard and in base 64. */
function packedFiles(): Plugin {
  return {
    name: "packed-files",
    enforce: "pre",
    // A name of its own keeps Vite from taking the module for a file of the original's type, such as JSON.
    async resolveId(id, importer) {
      const file = id.endsWith("?packed") ? await this.resolve(id.slice(0, -"?packed".length), importer) : null;
      return file && `\0${file.id}.packed`;
    },
    load(id) {
      if (!id.endsWith(".packed")) return null;
      const path = id.slice(1, -".packed".length);
      const packed = execFileSync("zstd", ["-19", "--stdout", path], { maxBuffer: Infinity });
      return `export default "${packed.toString("base64")}";`;
    },
  };
}

/** Puts what scripts/licences gathered into the page, as text that anyone can read in its source. */
function licences(): Plugin {
  const textOf = (name: string): string =>
    `\n\n===== ${name} =====\n\n${readFileSync(fromRoot(`build/licences/web/${name}`), "utf8")}`;
  return {
    name: "licences",
    transformIndexHtml() {
      const names = new Set(["NOTICE.txt", "troupe.txt", ...readdirSync(fromRoot("build/licences/web"))]);
      const children = [...names]
        .map(textOf)
        .join("")
        .replace(/<(?=\/?script|!--)/gi, "< ");
      return [{ tag: "script", attrs: { id: "licences", type: "text/plain" }, children, injectTo: "body" }];
    },
  };
}

export default defineConfig({
  plugins: [packedFiles(), licences(), viteSingleFile()],
  resolve: { alias: { "@wasm": fromRoot("build/web"), "@examples": fromRoot("examples") } },
  build: {
    outDir: fromRoot("build/studio"),
    emptyOutDir: true,
    modulePreload: false,
    rollupOptions: { input: fromRoot("apps/studio/studio.html") },
  },
});
