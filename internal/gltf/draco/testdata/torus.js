// torus returns a mesh of columns × rows cells around the z axis, with radii 2 and 1, less the cell
// (1, 1). Its texture has a seam each way. After the position come as many attributes as asked for.
exports.torus = (columns, rows, attributeCount) => {
  const nodes = [];
  const indices = [];
  const node = (i, j) => i * (rows + 1) + j;
  for (let i = 0; i <= columns; i++) {
    for (let j = 0; j <= rows; j++) {
      nodes.push([i, j]);
      if (i === columns || j === rows || (i === 1 && j === 1)) continue;
      indices.push(node(i, j), node(i + 1, j), node(i + 1, j + 1), node(i, j), node(i + 1, j + 1), node(i, j + 1));
    }
  }
  const point = (i, j, ring) => {
    const u = 2 * Math.PI * (i % columns) / columns;
    const v = 2 * Math.PI * (j % rows) / rows;
    return [(ring + Math.cos(v)) * Math.cos(u), (ring + Math.cos(v)) * Math.sin(u), Math.sin(v)];
  };
  const attribute = (kind, Type, at) =>
    ({ kind, components: at(0, 0).length, values: Type.from(nodes.flatMap(([i, j]) => at(i, j))) });
  const attributes = [
    attribute('POSITION', Float32Array, (i, j) => point(i, j, 2)),
    attribute('NORMAL', Float32Array, (i, j) => point(i, j, 0)),
    attribute('TEX_COORD', Float32Array, (i, j) => [i / columns, j / rows]),
    attribute('GENERIC', Int16Array, (i, j) => [1000 * (i % columns), -(j % rows)]),
  ];
  return { indices: Uint32Array.from(indices), attributes: attributes.slice(0, attributeCount) };
};
