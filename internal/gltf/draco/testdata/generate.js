// Writes the streams of the tests, and digests.json: the SHA-256 of what draco3d decodes each to.
//
//   npm install --prefix DIR draco3d@1.5.9
//   NODE_PATH=DIR/node_modules node generate.js
const crypto = require('crypto');
const fs = require('fs');
const path = require('path');
const { torus } = require('./torus.js');

// The triangles are listed in draco_test.go too.
const scraps = {
  indices: Uint32Array.from([
    [0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3], // A closed tetrahedron.
    [4, 5, 6], [5, 4, 7], [4, 5, 8],            // Three faces on one edge.
    [8, 9, 10],                                 // A face that shares only a vertex.
    [11, 12, 13], [11, 13, 14], [11, 14, 15],   // An open fan.
    [1, 1, 9],                                  // A degenerate face, which Edgebreaker drops.
  ].flat()),
  attributes: [{
    kind: 'POSITION',
    components: 3,
    values: Float32Array.from(Array.from({ length: 16 }, (_, i) => [i, i * i % 16, i % 3]).flat()),
  }],
};

const bits = { POSITION: 11, NORMAL: 9, TEX_COORD: 10 };
const streams = {
  'torus-speed0': [torus(6, 4, 4), { speed: 0, bits }],
  'torus-speed3': [torus(6, 4, 4), { speed: 3, bits }],
  'torus-speed5': [torus(6, 4, 4), { speed: 5, bits }],
  'torus-speed7': [torus(6, 4, 4), { speed: 7, bits }],
  'torus-speed10': [torus(6, 4, 4), { speed: 10, bits }],
  'torus-sequential': [torus(6, 4, 4), { speed: 5, bits, sequential: true }],
  'torus-floats': [torus(6, 4, 4), { speed: 5 }],
  'torus-fine': [torus(6, 4, 4), { speed: 1, bits: { POSITION: 20, NORMAL: 18, TEX_COORD: 20 }, metadata: true }],
  'valence': [torus(24, 21, 1), { speed: 1, bits: { POSITION: 7 } }], // The encoder codes by valence from 1,000 faces.
  'scraps': [scraps, { speed: 5, bits: { POSITION: 4 } }],
};

require('./codec.js').load().then(({ encode, decode }) => {
  const digests = {};
  for (const [name, [mesh, options]] of Object.entries(streams)) {
    const stream = encode(mesh, options);
    const { indices, attributes } = decode(stream);
    const hash = crypto.createHash('sha256').update(indices);
    attributes.sort((a, b) => a.id - b.id).forEach(a => hash.update(a.values));
    digests[name] = hash.digest('hex');
    fs.writeFileSync(path.join(__dirname, `${name}.drc`), stream);
  }
  fs.writeFileSync(path.join(__dirname, 'digests.json'), JSON.stringify(digests, null, 2) + '\n');
});
