package draco

// skipMetadata passes over a tree of metadata for some of the attributes, and one for the mesh.
func skipMetadata(r *reader) {
	for attributes := r.count(); attributes > 0 && r.err == nil; attributes-- {
		r.varint() // The attribute's id.
		skipMetadataTree(r)
	}
	skipMetadataTree(r)
}

// skipMetadataTree passes over nodes in preorder. All but the root have a name.
func skipMetadataTree(r *reader) {
	for pending := skipMetadataNode(r); pending > 0 && r.err == nil; pending-- {
		r.take(int(r.byte()))
		pending += skipMetadataNode(r)
	}
}

// skipMetadataNode passes over a node's keys and values, and returns how many children it has.
func skipMetadataNode(r *reader) int64 {
	for entries := r.count(); entries > 0 && r.err == nil; entries-- {
		r.take(int(r.byte()))
		r.section()
	}
	return int64(r.count())
}
