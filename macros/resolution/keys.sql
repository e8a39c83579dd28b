{#
    Every id in the resolver is one bigint, so that joins compare integers. There are three kinds:

        a fact of one file      its file's id in bits 24 to 61, and its number in the file below
        a thing with a name     bit 62, and a hash of the name: modules, namespaces, library types
        a derived id            the negative of a fact's id: see `super_type` and `name_receiver`
#}

{% macro file_hash(text) -%}
    {#- 34 bits, and 4 that are spare. The lowest ids are left for the libraries' stubs. -#}
    (((md5_number_lower({{ text }}) % ((1::bigint << 34) - 64))::bigint + 64) << 4)
{%- endmacro %}


{% macro file_key(file_id) -%}
    ({{ file_id }}::bigint << 24)
{%- endmacro %}


{% macro file_of(key) -%}
    (abs({{ key }}) >> 24)
{%- endmacro %}


{% macro named_key(name) -%}
    ((hash({{ name }}) >> 2)::bigint | (1::bigint << 62))
{%- endmacro %}


{% macro is_named_key(key) -%}
    ({{ key }} >> 62 = 1)
{%- endmacro %}


{#
    `super` is a type of its own, whose members are those that its class inherits. Negating the
    class's id gives it an id that is free, and that still tells the class and its file.
#}
{% macro super_type(class_id) -%}
    -{{ class_id }}
{%- endmacro %}


{% macro without_super(type_id) -%}
    abs({{ type_id }})
{%- endmacro %}


{#
    A bare name has no receiver in the source. It gets one, so that it can be evaluated like any
    other step, and the negative of its own id is free for that.
#}
{% macro name_receiver(expression_id) -%}
    -{{ expression_id }}
{%- endmacro %}


{% macro specifier_key(file_id, specifier) -%}
    hash({{ file_id }}::bigint, {{ specifier }})
{%- endmacro %}


{% macro library_key(family, name) -%}
    {{ named_key("'library:' || " ~ family ~ " || ':' || " ~ name) }}
{%- endmacro %}


{% macro library_module(family) -%}
    {{ named_key("'library:' || " ~ family) }}
{%- endmacro %}


{% macro namespace_module(repo, family, full_name) -%}
    concat_ws(':', 'namespace', {{ family }}, {{ repo }}, {{ full_name }})
{%- endmacro %}


{% macro namespace_key(repo, family, full_name) -%}
    {{ named_key(namespace_module(repo, family, full_name)) }}
{%- endmacro %}


{% macro ambiguous_name() -%}'ambiguous'{%- endmacro %}


{% macro ambiguous_id() -%}
    {{ named_key(ambiguous_name()) }}
{%- endmacro %}
