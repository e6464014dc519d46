package main

import (
	"fmt"
	"go/types"
	"iter"
	"strings"
)

const recordPath = modulePath + "/internal/record"

// surveyor lists what packages promise.
type surveyor struct {
	promised listing
	leaks    []string
	symbol   string // the one being described
}

// survey lists every exported symbol that is not engine-facing. A leak is one of those that mentions an
// internal or unexported type, which a program could then come to depend on.
func survey(packages []*types.Package) (promised listing, leaks []string) {
	s := surveyor{promised: make(listing)}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() && !isEngineFacing(object) {
				s.declaration(shortPath(pkg)+"."+name, object)
			}
		}
	}
	return s.promised, s.leaks
}

// isEngineFacing reports whether an object is gated in one of the two ways of package record.
func isEngineFacing(object types.Object) bool {
	switch object := object.(type) {
	case *types.Func:
		for param := range object.Signature().Params().Variables() {
			if isRecord(param.Type(), "Engine") {
				return true
			}
		}
	case *types.TypeName:
		if alias, ok := object.Type().(*types.Alias); ok {
			for param := range alias.TypeParams().TypeParams() {
				if isRecord(param.Constraint(), "EngineOnly") {
					return true
				}
			}
		}
	}
	return false
}

func isRecord(t types.Type, name string) bool {
	return types.TypeString(types.Unalias(t), nil) == recordPath+"."+name
}

func (s *surveyor) declaration(name string, object types.Object) {
	s.symbol = name
	switch object := object.(type) {
	case *types.Const:
		s.promise("const " + s.describe(object.Type()) + " = " + object.Val().ExactString())
	case *types.Var:
		s.promise("var " + s.describe(object.Type()))
	case *types.Func:
		s.promise(s.describe(object.Type()))
	case *types.TypeName:
		if alias, ok := object.Type().(*types.Alias); ok {
			s.promise("type" + s.typeParams(alias.TypeParams()) + " = " + s.describe(alias))
		} else {
			s.definedType(name, object.Type().(*types.Named))
		}
	}
}

func (s *surveyor) promise(description string) { s.promised[s.symbol] = description }

func (s *surveyor) definedType(name string, t *types.Named) {
	head := "type" + s.typeParams(t.TypeParams()) + " "
	if fields, ok := t.Underlying().(*types.Struct); ok {
		s.promise(head + "struct" + unkeyedOrder(fields))
		s.fields(name, fields, map[*types.Struct]bool{})
	} else {
		s.promise(head + s.describe(t.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		s.method(name, "pointer method ", method.Obj())
	}
	for method := range types.NewMethodSet(t).Methods() {
		s.method(name, "method ", method.Obj())
	}
}

// unkeyedOrder names a struct's fields, if a program can fill them in by position.
func unkeyedOrder(t *types.Struct) string {
	var names []string
	for field := range t.Fields() {
		if !field.Exported() {
			return ""
		}
		names = append(names, field.Name())
	}
	return "{" + strings.Join(names, ", ") + "}"
}

// fields lists a struct's exported fields, and those that embedding promotes.
func (s *surveyor) fields(owner string, t *types.Struct, seen map[*types.Struct]bool) {
	seen[t] = true
	for i := range t.NumFields() {
		if field := t.Field(i); field.Exported() && s.promised[owner+"."+field.Name()] == "" {
			s.symbol = owner + "." + field.Name()
			s.promise(strings.TrimSpace("field " + s.describe(field.Type()) + " " + t.Tag(i)))
		}
	}
	for field := range t.Fields() {
		inner := field.Type().Underlying()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem().Underlying()
		}
		if inner, ok := inner.(*types.Struct); ok && field.Embedded() && !seen[inner] {
			s.fields(owner, inner, seen)
		}
	}
}

func (s *surveyor) method(owner, kind string, method types.Object) {
	if method.Exported() && !isEngineFacing(method) {
		s.symbol = owner + "." + method.Name()
		s.promise(kind + s.describe(method.Type()))
	}
}

// describe spells a type without aliases and names of parameters, which no program depends on.
func (s *surveyor) describe(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return s.named(t)
	case *types.Pointer:
		return "*" + s.describe(t.Elem())
	case *types.Slice:
		return "[]" + s.describe(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.describe(t.Elem()))
	case *types.Map:
		return "map[" + s.describe(t.Key()) + "]" + s.describe(t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + s.describe(t.Elem())
	case *types.Signature:
		return s.signature(t)
	case *types.Struct:
		return "struct{" + join(t.Fields(), func(field *types.Var) string { return field.Name() + " " + s.describe(field.Type()) }) + "}"
	case *types.Interface:
		return s.iface(t)
	case *types.Union:
		return "(" + join(t.Terms(), func(term *types.Term) string {
			if term.Tilde() {
				return "~" + s.describe(term.Type())
			}
			return s.describe(term.Type())
		}) + ")"
	default:
		return t.String()
	}
}

func (s *surveyor) named(t *types.Named) string {
	object := t.Obj()
	if object.Pkg() == nil {
		return object.Name()
	}
	name := shortPath(object.Pkg()) + "." + object.Name()
	if isInternal(object.Pkg().Path()) || !object.Exported() {
		s.leaks = append(s.leaks, s.symbol+" mentions "+name+", and is not gated by record.Engine or record.EngineOnly")
	}
	if t.TypeArgs().Len() > 0 {
		name += "[" + join(t.TypeArgs().Types(), s.describe) + "]"
	}
	return name
}

func (s *surveyor) signature(t *types.Signature) string {
	variable := func(v *types.Var) string { return s.describe(v.Type()) }
	params := join(t.Params().Variables(), variable)
	if t.Variadic() {
		params += "..."
	}
	results := join(t.Results().Variables(), variable)
	if t.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace("func" + s.typeParams(t.TypeParams()) + "(" + params + ") " + results)
}

func (s *surveyor) iface(t *types.Interface) string {
	var parts []string
	sealed := ""
	for method := range t.Methods() {
		if method.Exported() {
			parts = append(parts, method.Name()+" "+s.describe(method.Type()))
		} else {
			sealed = "sealed "
		}
	}
	for embedded := range t.EmbeddedTypes() {
		parts = append(parts, s.describe(embedded))
	}
	return sealed + "interface{" + strings.Join(parts, ", ") + "}"
}

func (s *surveyor) typeParams(params *types.TypeParamList) string {
	if params.Len() == 0 {
		return ""
	}
	return "[" + join(params.TypeParams(), func(p *types.TypeParam) string { return p.String() + " " + s.describe(p.Constraint()) }) + "]"
}

func join[T any](items iter.Seq[T], spell func(T) string) string {
	var parts []string
	for item := range items {
		parts = append(parts, spell(item))
	}
	return strings.Join(parts, ", ")
}
