// Writes streams into a folder, unless they are there, and prints the least time that draco3d takes to
// decode each to indices and floats. BenchmarkDecode times Facet on the same folder.
//
//   npm install --prefix DIR draco3d@1.5.9
//   NODE_PATH=DIR/node_modules node benchmark.js FOLDER
const fs = require('fs');
const path = require('path');
const { torus } = require('./torus.js');

const folder = process.argv[2];
const sizes = { '20k': [125, 80], '200k': [400, 250] }; // Triangles, with positions, normals and texture coordinates.
const bits = { POSITION: 14, NORMAL: 10, TEX_COORD: 12 };
const rounds = 20;

function leastMilliseconds(work) {
  let least = Infinity;
  for (let i = 0; i < rounds; i++) {
    const start = performance.now();
    work();
    least = Math.min(least, performance.now() - start);
  }
  return least;
}

require('./codec.js').load().then(({ encode, decode }) => {
  fs.mkdirSync(folder, { recursive: true });
  for (const [size, [columns, rows]] of Object.entries(sizes).reverse()) { // The large ones warm the compiler.
    for (const speed of [0, 5, 7, 10]) {
      const name = `${size}-speed${speed}`;
      const file = path.join(folder, `${name}.drc`);
      if (!fs.existsSync(file)) {
        fs.writeFileSync(file, encode(torus(columns, rows, 3), { speed, bits, sequential: speed === 10 }));
      }
      const stream = fs.readFileSync(file);
      console.log(name, leastMilliseconds(() => decode(stream)).toFixed(2), 'ms');
    }
  }
});
