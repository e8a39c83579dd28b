"""How each language spells the few things that a framework's rules look at."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Fields = Mapping[str, tuple[str | int, str | int]]
"""By node type, two of its children: each a field's name, or an index among the named ones."""


@dataclass
class Syntax:
    calls: Fields
    """The callee and the list of arguments."""
    members: Fields
    """The receiver and the name."""
    pairs: Fields
    """The key and the value, of a keyword argument or in an object."""
    declarators: Fields
    """The name and the value, where a variable gets one."""
    strings: set[str]
    lists: set[str]
    objects: set[str]
    wrappers: Mapping[str, str | int]
    """The child that a node such as a cast stands for."""
    decorators: set[str] = field(default_factory=set)
    creations: Fields = field(default_factory=dict)
    """The type and the list of arguments."""
    qualified: set[str] = field(default_factory=set)
    """Dotted names that are no member access."""
    formatters: tuple[str, ...] = ()
    """The functions that fill their first argument, a template, with the others."""
    conversions: tuple[str, ...] = ()
    """The functions, methods and types that give their one operand in another form."""
    standard: tuple[str, ...] = ()
    """How the names of the standard library start, which no repository declares."""
    decorator_suffix: str = ""
    has_extensions: bool = False
    has_methods_within: bool = True
    """Whether a type's methods are written inside it."""
    returns_last: bool = False
    """Whether a function returns the last expression of its body."""
    receiver: tuple[str, ...] = ("object",)
    """The fields of a call that hold its receiver, where its callee is only a name."""
    wraps_clients: bool = True
    """Whether a path that is passed to an unknown function may be the URL of a request."""


PYTHON = Syntax(
    calls={"call": ("function", "arguments")},
    members={"attribute": ("object", "attribute")},
    pairs={"keyword_argument": ("name", "value"), "pair": ("key", "value")},
    declarators={"assignment": ("left", "right"), "as_pattern": ("alias", 0)},
    strings={"string", "concatenated_string"},
    lists={"list", "tuple", "set", "expression_list"},
    objects={"dictionary"},
    wrappers={
        **dict.fromkeys(("parenthesized_expression", "await"), 0),
        **dict.fromkeys(("list_splat", "dictionary_splat"), 0),
    },
    decorators={"decorator"},
    conversions=("str", "text", "dedent", "strip", "rstrip"),
    standard=("os.", "re.", "sys.", "json.", "collections.", "threading.", "queue."),
)
TYPESCRIPT = Syntax(
    calls={"call_expression": ("function", "arguments")},
    creations={"new_expression": ("constructor", "arguments")},
    members={"member_expression": ("object", "property")},
    pairs={"pair": ("key", "value")},
    declarators={
        "variable_declarator": ("name", "value"),
        "public_field_definition": ("name", "value"),
        "enum_assignment": ("name", "value"),
        "pair": ("key", "value"),
    },
    strings={"string", "template_string"},
    lists={"array"},
    objects={"object"},
    wrappers={
        **dict.fromkeys(("parenthesized_expression", "await_expression", "as_expression"), 0),
        **dict.fromkeys(("non_null_expression", "satisfies_expression", "spread_element"), 0),
        "assignment_expression": "right",
    },
    decorators={"decorator"},
    conversions=("String", "URL", "encodeURI", "toString", "inject"),
)
JAVA = Syntax(
    calls={
        "method_invocation": ("name", "arguments"),
        "annotation": ("name", "arguments"),
        "marker_annotation": ("name", "arguments"),
    },
    creations={"object_creation_expression": ("type", "arguments")},
    members={"field_access": ("object", "field"), "method_reference": (0, -1)},
    pairs={"element_value_pair": ("key", "value")},
    declarators={"variable_declarator": ("name", "value"), "resource": ("name", "value")},
    strings={"string_literal"},
    lists={"array_initializer", "element_value_array_initializer"},
    objects=set(),
    wrappers={
        **dict.fromkeys(("cast_expression", "array_creation_expression"), "value"),
        **dict.fromkeys(("parenthesized_expression", "class_literal", "generic_type"), 0),
    },
    decorators={"annotation", "marker_annotation"},
    qualified={"scoped_identifier", "scoped_type_identifier", "type_identifier"},
    formatters=("String.format",),
    conversions=("URI", "URI.create", "toString"),
    standard=("java.",),
)
KOTLIN = Syntax(
    calls={"call_expression": (0, -1), "annotation": (0, -1)},
    members={"navigation_expression": (0, -1)},
    pairs={},
    declarators={},
    strings={"string_literal", "multiline_string_literal"},
    lists={"collection_literal"},
    objects=set(),
    wrappers=dict.fromkeys(("parenthesized_expression", "as_expression", "unary_expression"), 0),
    decorators={"annotation"},
    qualified={"user_type"},
    conversions=("URI", "URI.create", "toString", "trimIndent"),
    standard=("java.", "kotlin."),
    has_extensions=True,
)
CSHARP = Syntax(
    calls={"invocation_expression": ("function", "arguments"), "attribute": ("name", 1)},
    creations={"object_creation_expression": ("type", "arguments")},
    members={
        "member_access_expression": ("expression", "name"),
        "conditional_access_expression": ("condition", -1),
    },
    pairs={
        "argument": ("name", -1),
        "attribute_argument": ("name", -1),
        "assignment_expression": ("left", "right"),
    },
    declarators={"variable_declarator": ("name", -1), "property_declaration": ("name", "value")},
    strings={
        *("string_literal", "verbatim_string_literal", "raw_string_literal"),
        "interpolated_string_expression",
    },
    lists={"initializer_expression", "collection_expression"},
    objects={"anonymous_object_creation_expression"},
    wrappers={
        **dict.fromkeys(("parenthesized_expression", "await_expression", "as_expression"), 0),
        **dict.fromkeys(("postfix_unary_expression", "arrow_expression_clause"), 0),
        **dict.fromkeys(("collection_element", "expression_element", "typeof_expression"), 0),
        **dict.fromkeys(("array_creation_expression", "implicit_array_creation_expression"), -1),
        **dict.fromkeys(("cast_expression", "member_binding_expression"), -1),
        **dict.fromkeys(("generic_name", "return_statement"), 0),
    },
    decorators={"attribute"},
    qualified={"qualified_name"},
    formatters=("string.Format", "String.Format"),
    conversions=("Uri", "ToString"),
    decorator_suffix="Attribute",
    has_extensions=True,
)
GO = Syntax(
    calls={"call_expression": ("function", "arguments")},
    creations={"composite_literal": ("type", "body")},
    members={"selector_expression": ("operand", "field")},
    pairs={"keyed_element": ("key", "value")},
    declarators={
        "var_spec": ("name", "value"),
        "const_spec": ("name", "value"),
        "short_var_declaration": ("left", "right"),
    },
    strings={"interpreted_string_literal", "raw_string_literal"},
    lists={"literal_value"},
    objects=set(),
    wrappers={
        **dict.fromkeys(("parenthesized_expression", "unary_expression", "literal_element"), 0),
        "expression_list": 0,
    },
    qualified={"qualified_type", "type_identifier"},
    formatters=("fmt.Sprintf",),
    has_methods_within=False,
    standard=("sync.", "net/url.", "reflect.", "context."),
)
RUST = Syntax(
    calls={"call_expression": ("function", "arguments"), "attribute": (0, "arguments")},
    members={"field_expression": ("value", "field")},
    pairs={},
    declarators={
        "let_declaration": ("pattern", "value"),
        "assignment_expression": ("left", "right"),
        "const_item": ("name", "value"),
        "static_item": ("name", "value"),
    },
    strings={"string_literal", "raw_string_literal"},
    lists={"array_expression", "tuple_expression"},
    objects=set(),
    wrappers={
        **dict.fromkeys(("parenthesized_expression", "await_expression", "try_expression"), 0),
        **dict.fromkeys(("reference_expression", "block", "return_expression"), -1),
        "generic_function": "function",
    },
    decorators={"attribute"},
    qualified={"scoped_identifier"},
    formatters=("format",),
    conversions=("String::from", "to_string", "to_owned", "as_str", "clone"),
    standard=("std.", "core."),
    returns_last=True,
)
PHP = Syntax(
    calls={
        "function_call_expression": ("function", "arguments"),
        "attribute": (0, "parameters"),
        **dict.fromkeys(
            ("member_call_expression", "nullsafe_member_call_expression", "scoped_call_expression"),
            ("name", "arguments"),
        ),
    },
    creations={"object_creation_expression": (0, 1)},
    members={
        "member_access_expression": ("object", "name"),
        "class_constant_access_expression": (0, -1),
    },
    pairs={"argument": ("name", -1), "array_element_initializer": (-2, -1)},
    declarators={"assignment_expression": ("left", "right")},
    strings={"string", "encapsed_string"},
    lists={"array_creation_expression"},
    objects=set(),
    wrappers={"parenthesized_expression": 0},
    decorators={"attribute"},
    qualified={"name", "qualified_name"},
    formatters=("sprintf",),
    receiver=("object", "scope"),
    wraps_clients=False,
)
RUBY = Syntax(
    calls={"call": ("method", "arguments")},
    members={},
    pairs={"pair": ("key", "value")},
    declarators={},
    strings=set(),
    lists=set(),
    objects=set(),
    wrappers={},
    qualified={"constant", "scope_resolution"},
    receiver=("receiver",),
    wraps_clients=False,
)
SYNTAXES = {
    "php": PHP,
    "ruby": RUBY,
    "python": PYTHON,
    "typescript": TYPESCRIPT,
    "java": JAVA,
    "csharp": CSHARP,
    "go": GO,
    "rust": RUST,
}
