package graph

// Consult is [Builder.QueryAttention]. Other modules reach a Builder through package nets.
//
// Deprecated: use QueryAttention.
func (b *Builder) Consult(x, w, query Value, heads int) Value {
	return b.QueryAttention(x, w, query, heads)
}
