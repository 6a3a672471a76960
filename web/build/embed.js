/** `node embed.js build/name out.js` writes `build/name.wasm` as a JavaScript module. */
import { encode, readModule } from './encode.js';
import { replaceFile } from './files.js';

const [stem, output] = process.argv.slice(2);
replaceFile(output, `export const encoded = ${JSON.stringify(encode(readModule(`${stem}.wasm`), stem))};\n`);
