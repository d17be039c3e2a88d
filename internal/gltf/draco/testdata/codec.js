// Draco's own encoder and decoder, from the npm package draco3d.
const draco3d = require('draco3d');

// load returns the two functions, once their WebAssembly is ready.
exports.load = async () => {
  const encoder = await draco3d.createEncoderModule({});
  const decoder = await draco3d.createDecoderModule({});
  return { encode: (mesh, options) => encode(encoder, mesh, options), decode: stream => decode(decoder, stream) };
};

const adders = {
  Float32Array: 'AddFloatAttribute',
  Int8Array: 'AddInt8Attribute',
  Uint8Array: 'AddUInt8Attribute',
  Int16Array: 'AddInt16Attribute',
  Uint16Array: 'AddUInt16Attribute',
  Int32Array: 'AddInt32Attribute',
  Uint32Array: 'AddUInt32Attribute',
};

// encode returns the stream of a mesh, {indices, attributes: [{kind, components, values}]}, or null if
// the encoder refuses it. Attribute i gets the id i. Kinds that bits does not name are not quantized.
function encode(m, { indices, attributes }, { speed, sequential = false, bits = {}, metadata = false }) {
  const builder = new m.MeshBuilder();
  const mesh = new m.Mesh();
  builder.AddFacesToMesh(mesh, indices.length / 3, indices);
  for (const { kind, components, values } of attributes) {
    builder[adders[values.constructor.name]](mesh, m[kind], values.length / components, components, values);
  }
  if (metadata) {
    const entries = new m.Metadata();
    new m.MetadataBuilder().AddStringEntry(entries, 'a value with a two-byte length', 'x'.repeat(130));
    builder.AddMetadataToMesh(mesh, entries);
    builder.SetMetadataForAttribute(mesh, 0, entries);
  }
  const encoder = new m.Encoder();
  encoder.SetSpeedOptions(speed, speed);
  encoder.SetEncodingMethod(sequential ? m.MESH_SEQUENTIAL_ENCODING : m.MESH_EDGEBREAKER_ENCODING);
  for (const [kind, count] of Object.entries(bits)) encoder.SetAttributeQuantization(m[kind], count);
  const out = new m.DracoInt8Array();
  const size = encoder.EncodeMeshToDracoBuffer(mesh, out);
  const stream = size > 0 ? Uint8Array.from({ length: size }, (_, i) => out.GetValue(i)) : null;
  [out, encoder, mesh, builder].forEach(object => m.destroy(object));
  return stream;
}

// decode returns {vertices, indices, attributes: [{id, components, values}]}, or null for a bad stream.
function decode(m, stream) {
  const decoder = new m.Decoder();
  const mesh = new m.Mesh();
  const copyOut = (Type, length, write) => {
    const address = m._malloc(4 * length);
    write(4 * length, address);
    const copy = new Type(m.HEAPF32.buffer, address, length).slice();
    m._free(address);
    return copy;
  };
  const attribute = (_, i) => {
    const a = decoder.GetAttribute(mesh, i);
    const values = copyOut(Float32Array, mesh.num_points() * a.num_components(), (size, address) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, a, m.DT_FLOAT32, size, address));
    return { id: a.unique_id(), components: a.num_components(), values };
  };
  const result = !decoder.DecodeArrayToMesh(stream, stream.length, mesh).ok() ? null : {
    vertices: mesh.num_points(),
    indices: copyOut(Uint32Array, 3 * mesh.num_faces(), (size, address) => decoder.GetTrianglesUInt32Array(mesh, size, address)),
    attributes: Array.from({ length: mesh.num_attributes() }, attribute),
  };
  [mesh, decoder].forEach(object => m.destroy(object));
  return result;
}
