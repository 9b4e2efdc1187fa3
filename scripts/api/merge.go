package main

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// merger copies the declarations of a module's packages into one.
type merger struct {
	pkg    *types.Package
	named  map[string]*types.Named
	params map[*types.TypeParam]*types.TypeParam
}

// name is o's in the one package: exported only if another module can write it.
func name(o types.Object) string {
	full := o.Pkg().Path() + "." + o.Name()
	if o.Exported() && !internal(o.Pkg().Path()) {
		return strings.ToUpper(full[:1]) + full[1:]
	}
	return full
}

func (m *merger) ours(p *types.Package) bool {
	return p != nil && strings.HasPrefix(p.Path()+"/", m.pkg.Path()+"/")
}

func (m *merger) add(o types.Object) {
	switch t := o.Type(); o := o.(type) {
	case *types.Const:
		m.pkg.Scope().Insert(types.NewConst(token.NoPos, m.pkg, name(o), m.copy(t), o.Val()))
	case *types.Var:
		m.pkg.Scope().Insert(types.NewVar(token.NoPos, m.pkg, name(o), m.copy(t)))
	case *types.Func:
		m.pkg.Scope().Insert(types.NewFunc(token.NoPos, m.pkg, name(o), m.signature(o.Signature(), nil, nil)))
	case *types.TypeName:
		old, ok := t.(*types.Alias)
		if !ok {
			m.copy(t)
			return
		}
		params := m.typeParams(old.TypeParams())
		alias := types.NewAlias(types.NewTypeName(token.NoPos, m.pkg, name(o), nil), m.copy(old.Rhs()))
		alias.SetTypeParams(params)
		m.pkg.Scope().Insert(alias.Obj())
	}
}

func (m *merger) copy(t types.Type) types.Type {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return types.NewPointer(m.copy(t.Elem()))
	case *types.Slice:
		return types.NewSlice(m.copy(t.Elem()))
	case *types.Array:
		return types.NewArray(m.copy(t.Elem()), t.Len())
	case *types.Map:
		return types.NewMap(m.copy(t.Key()), m.copy(t.Elem()))
	case *types.Chan:
		return types.NewChan(t.Dir(), m.copy(t.Elem()))
	case *types.Signature:
		return m.signature(t, nil, nil)
	case *types.Struct:
		return m.structure(t)
	case *types.TypeParam:
		return m.params[t]
	case *types.Union:
		var terms []*types.Term
		for term := range t.Terms() {
			terms = append(terms, types.NewTerm(term.Tilde(), m.copy(term.Type())))
		}
		return types.NewUnion(terms)
	case *types.Interface:
		var methods []*types.Func
		for f := range t.ExplicitMethods() {
			methods = append(methods, types.NewFunc(token.NoPos, m.pkg, f.Name(), m.signature(f.Signature(), nil, nil)))
		}
		return types.NewInterfaceType(methods, m.each(slices.Collect(t.EmbeddedTypes())))
	case *types.Named:
		origin := t.Origin()
		if m.ours(t.Obj().Pkg()) {
			origin = m.define(origin)
		}
		return instance(origin, m.each(slices.Collect(t.TypeArgs().Types())))
	default:
		return t
	}
}

func (m *merger) each(list []types.Type) []types.Type {
	for i, t := range list {
		list[i] = m.copy(t)
	}
	return list
}

func instance(origin *types.Named, args []types.Type) types.Type {
	if len(args) == 0 {
		return origin
	}
	t, _ := types.Instantiate(nil, origin, args, false) // only validation can fail
	return t
}

func (m *merger) define(old *types.Named) *types.Named {
	key := name(old.Obj())
	if t := m.named[key]; t != nil {
		return t
	}
	t := types.NewNamed(types.NewTypeName(token.NoPos, m.pkg, key, nil), nil, nil)
	m.named[key] = t
	m.pkg.Scope().Insert(t.Obj())
	t.SetTypeParams(m.typeParams(old.TypeParams()))
	t.SetUnderlying(m.copy(old.Underlying()))
	for f := range old.Methods() {
		params := m.typeParams(f.Signature().RecvTypeParams())
		recv := types.NewVar(token.NoPos, m.pkg, "", m.copy(f.Signature().Recv().Type()))
		t.AddMethod(types.NewFunc(token.NoPos, m.pkg, f.Name(), m.signature(f.Signature(), recv, params)))
	}
	return t
}

// structure keeps of a private field only whether it lets the struct be compared.
func (m *merger) structure(t *types.Struct) *types.Struct {
	var fields []*types.Var
	var tags []string
	for i := range t.NumFields() {
		f := t.Field(i)
		var kind types.Type = types.Typ[types.Bool]
		if f.Exported() || f.Embedded() {
			kind = m.copy(f.Type())
		} else if !types.Comparable(f.Type()) {
			kind = types.NewSlice(kind)
		}
		fields, tags = append(fields, types.NewField(token.NoPos, m.pkg, f.Name(), kind, f.Embedded())), append(tags, t.Tag(i))
	}
	return types.NewStruct(fields, tags)
}

func (m *merger) signature(s *types.Signature, recv *types.Var, recvParams []*types.TypeParam) *types.Signature {
	params := m.typeParams(s.TypeParams())
	return types.NewSignatureType(recv, recvParams, params, m.tuple(s.Params()), m.tuple(s.Results()), s.Variadic())
}

func (m *merger) tuple(t *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range t.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, m.pkg, "", m.copy(v.Type())))
	}
	return types.NewTuple(vars...)
}

func (m *merger) typeParams(list *types.TypeParamList) (params []*types.TypeParam) {
	for p := range list.TypeParams() {
		m.params[p] = types.NewTypeParam(types.NewTypeName(token.NoPos, m.pkg, p.Obj().Name(), nil), nil)
		params = append(params, m.params[p])
	}
	// A constraint may mention any parameter of the list.
	for p := range list.TypeParams() {
		m.params[p].SetConstraint(m.copy(p.Constraint()))
	}
	return params
}
