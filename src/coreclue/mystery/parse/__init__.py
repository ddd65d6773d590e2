"""Notes to a Mystery: pieces, then lines, an outline, the contents of each scene, and the links."""
