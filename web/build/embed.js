/** `node embed.js in.wasm out.js` writes a wasm module as a JavaScript one, in `build/`. */
import { readFileSync } from 'node:fs';
import { replaceFile } from './files.js';

const [input, output] = process.argv.slice(2);
replaceFile(
  output,
  `import { bytesOf } from '#compile';\nexport const wasmBytes = () => bytesOf('${readFileSync(input, 'base64')}');\n`,
);
