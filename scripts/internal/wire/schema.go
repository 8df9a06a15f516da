package main

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A schema is a JSON Schema, with the few keywords that the wire format needs.
type schema struct {
	Ref         string             `yaml:"$ref,omitempty"`
	Description string             `yaml:"description,omitempty"`
	Type        string             `yaml:"type,omitempty"`
	Enum        []string           `yaml:"enum,omitempty,flow"`
	AnyOf       []*schema          `yaml:"anyOf,omitempty"`
	Items       *schema            `yaml:"items,omitempty"`
	MinItems    int64              `yaml:"minItems,omitempty"`
	MaxItems    int64              `yaml:"maxItems,omitempty"`
	Values      *schema            `yaml:"additionalProperties,omitempty"`
	Required    []string           `yaml:"required,omitempty,flow"`
	Properties  map[string]*schema `yaml:"properties,omitempty"`

	order []string // of the properties
}

const refPrefix = "#/components/schemas/"

// renamed holds the types whose Go names would clash with another's, or with one of the browser's.
var renamed = map[string]string{"protocol.Phase": "RoomPhase", "protocol.Error": "Refusal", "protocol.Code": "RefusalCode"}

// A source is the loaded Go packages, and the schemas that have been made of their types.
type source struct {
	objects  map[string]types.Object // by PACKAGE.NAME
	comments map[token.Pos]string    // by the position of the name that they describe
	files    *token.FileSet
	schemas  map[string]*schema
}

func load(root string) (*source, error) {
	s := &source{map[string]types.Object{}, map[token.Pos]string{}, token.NewFileSet(), map[string]*schema{}}
	config := &packages.Config{Dir: root, Fset: s.files, Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax}
	loaded, err := packages.Load(config, "./gameplay/...", "./internal/protocol", "./internal/records",
		"./internal/modelstore", "./internal/ml/capture", "./internal/ml/train", "./web/internal/studio")
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, p.Errors[0]
		}
		for _, name := range p.Types.Scope().Names() {
			s.objects[p.Name+"."+name] = p.Types.Scope().Lookup(name)
		}
		for _, file := range p.Syntax {
			ast.Inspect(file, s.noteComment)
		}
	}
	return s, err
}

func (s *source) noteComment(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.GenDecl:
		if n.Tok == token.TYPE {
			s.comments[n.Specs[0].Pos()] = n.Doc.Text()
		}
	case *ast.Field:
		s.comments[n.Pos()] = n.Doc.Text() + n.Comment.Text()
	}
	return true
}

func (s *source) comment(o types.Object) string {
	return strings.Join(strings.Fields(s.comments[o.Pos()]), " ")
}

// declareDetails makes the schemas of what each game adds to a view or a round.
func (s *source) declareDetails() {
	for name, o := range s.objects {
		if _, isType := o.(*types.TypeName); isType && strings.HasSuffix(name, "Detail") {
			s.of(o.Type())
		}
	}
}

// constants returns the values of a type's string constants that pass a test, in sorted order.
func (s *source) constants(t types.Type, keep func(types.Object) bool) (values []string) {
	for _, o := range s.objects {
		if c, ok := o.(*types.Const); ok && types.Identical(c.Type(), t) && c.Val().Kind() == constant.String && keep(c) {
			values = append(values, constant.StringVal(c.Val()))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// of returns the schema of a type's JSON.
func (s *source) of(t types.Type) *schema {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return s.ofNamed(t)
	case *types.Pointer:
		return s.of(t.Elem())
	case *types.Slice:
		return &schema{Type: "array", Items: s.of(t.Elem())}
	case *types.Array:
		items := s.of(t.Elem())
		if _, nullable := t.Elem().(*types.Pointer); nullable {
			items = orNull(items)
		}
		return &schema{Type: "array", Items: items, MinItems: t.Len(), MaxItems: t.Len()}
	case *types.Map:
		return &schema{Type: "object", Values: s.of(t.Elem())}
	case *types.Struct:
		object := &schema{Type: "object", Properties: map[string]*schema{}}
		s.addFields(object, t, "")
		return object
	case *types.Basic:
		kinds := map[types.BasicInfo]string{types.IsBoolean: "boolean", types.IsString: "string", types.IsInteger: "integer", types.IsFloat: "number"}
		return &schema{Type: kinds[t.Info()&^types.IsUnsigned]}
	}
	return &schema{}
}

// ofNamed declares a struct or an enum once, and returns a reference to it. Other types are written out.
func (s *source) ofNamed(t *types.Named) *schema {
	o, enum := t.Obj(), s.constants(t, func(types.Object) bool { return true })
	pkg := o.Pkg().Name()
	_, isStruct := t.Underlying().(*types.Struct)
	switch {
	case o.Name() == "RawMessage":
		return &schema{}
	case pkg == "time" && isStruct:
		return &schema{Type: "string"}
	case t.TypeArgs() != nil || !isStruct && enum == nil:
		return s.of(t.Underlying())
	}
	name := o.Name()
	if pkg != "protocol" && pkg != "gameplay" {
		name = capitalised(pkg) + capitalised(name)
	}
	if name = cmp.Or(renamed[pkg+"."+name], name); s.schemas[name] == nil {
		s.schemas[name] = s.of(t.Underlying())
		s.schemas[name].Enum, s.schemas[name].Description = enum, s.comment(o)
	}
	return &schema{Ref: refPrefix + name}
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func orNull(value *schema) *schema { return &schema{AnyOf: []*schema{value, {Type: "null"}}} }

// addFields adds a struct's fields to an object. If message is set, it adds only those of that message type.
func (s *source) addFields(object *schema, t *types.Struct, message string) {
	for i := range t.NumFields() {
		field, tag := t.Field(i), reflect.StructTag(t.Tag(i))
		name, options, _ := strings.Cut(tag.Get("json"), ",")
		if name == "-" || !field.Exported() && !field.Embedded() || message != "" && !slices.Contains(strings.Fields(tag.Get("in")), message) {
			continue
		}
		if field.Embedded() {
			inner, required := field.Type(), object.Required
			pointer, optional := inner.(*types.Pointer)
			if optional {
				inner = pointer.Elem()
			}
			if s.addFields(object, inner.Underlying().(*types.Struct), ""); optional {
				object.Required = required
			}
			continue
		}
		value := s.of(field.Type())
		if holds := tag.Get("holds"); holds != "" {
			value = s.of(s.objects[holds].Type())
		}
		if tag.Get("zero") != "" {
			value = withZero(value)
		}
		value.Description = s.comment(field)
		object.Properties[name], object.order = value, append(object.order, name)
		if options == "" || name == message {
			object.Required = append(object.Required, name)
		}
	}
}

// withZero widens the schema of a slice to null, and that of an array of enums to empty elements.
func withZero(list *schema) *schema {
	if list.MaxItems == 0 {
		return orNull(list)
	}
	list.Items = &schema{AnyOf: []*schema{list.Items, {Type: "string", Enum: []string{""}}}}
	return list
}

// messages returns a schema for each type of a message struct. Its types are the constants that are
// declared in its file, and those that its fields name.
func (s *source) messages(name string) map[string]*schema {
	o := s.objects[name]
	t := o.Type().Underlying().(*types.Struct)
	kinds := s.constants(t.Field(0).Type(), func(c types.Object) bool { return s.files.File(c.Pos()) == s.files.File(o.Pos()) })
	for i := range t.NumFields() {
		kinds = append(kinds, strings.Fields(reflect.StructTag(t.Tag(i)).Get("in"))...)
	}
	messages := map[string]*schema{}
	for _, kind := range kinds {
		messages[kind] = &schema{
			Type: "object", Required: []string{"type"}, order: []string{"type"},
			Properties: map[string]*schema{"type": {Type: "string", Enum: []string{kind}}},
		}
		s.addFields(messages[kind], t, kind)
	}
	return messages
}
