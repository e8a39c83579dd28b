{#
    A type is stored as a term: its tree, flattened into a list of parts. Each part has

        place       the way to it from the root, one character for each level
        entity_id   the type that stands there
        slot        for a type parameter, the place of the type that replaces it

    `Map<str, List<T>>` is  '': Map,  '0': str,  '1': List,  '10': T with a slot.

    A union has several parts at one place. The characters are those that
    `codekb_extract.subjects.code.expressions` writes.
#}

{% macro place_of(what) -%}
    {%- set places = {
        'head': '',
        'first_argument': '0',
        'result': 'r',
        'receiver': 't',
        'arity': 'n',
        'self': 's',
        'class_mark': '#',
        'pointer_mark': '*',
        'integer_literal_mark': 'c',
    } -%}
    {#- Adding to it makes a misspelt name an error, where it would print as nothing. -#}
    '{{ places[what] + "" }}'
{%- endmacro %}


{# '0', '1', ... are a type's arguments, and so also the slots of its type parameters. #}
{% macro argument_place(position) -%}
    chr(48 + {{ position }})
{%- endmacro %}


{# 'a' to 'q' are the slots of a function's own type parameters, which each call fills. #}
{% macro function_slot(position) -%}
    chr(97 + {{ position }})
{%- endmacro %}


{% macro is_function_slot(slot) -%}
    {{ slot }} between 'a' and 'q'
{%- endmacro %}


{% macro is_type_slot(slot) -%}
    {{ slot }} < 'a'
{%- endmacro %}


{% macro max_term_size() -%}32{%- endmacro %}


{% macro term_part(place, entity_id, slot='null') -%}
    struct_pack(
        place := {{ place }}, entity_id := ({{ entity_id }})::bigint, slot := ({{ slot }})::varchar
    )
{%- endmacro %}


{% macro head_part(entity_id, slot='null') -%}
    {{ term_part("''", entity_id, slot) }}
{%- endmacro %}


{% macro empty_term() -%}
    [{{ head_part('null') }}][:0]
{%- endmacro %}


{% macro heads(term) -%}
    list_filter({{ term }}, lambda _part: _part.place = '')
{%- endmacro %}


{% macro type_arguments(term) -%}
    list_filter({{ term }}, lambda _part: _part.place != '')
{%- endmacro %}


{% macro identity_arguments(type_arity) -%}
    {%- set place = argument_place('_n::integer') -%}
    list_transform(range({{ type_arity }}), lambda _n: {{ term_part(place, 'null', place) }})
{%- endmacro %}


{% macro move_subterm(term, from_place="''", to_place="''", unknown='null') -%}
    list_transform(
        list_filter({{ term }}, lambda _old: starts_with(_old.place, {{ from_place }})),
        lambda _old: {{ term_part(
            to_place ~ ' || substr(_old.place, strlen(' ~ from_place ~ ') + 1)',
            'coalesce(_old.entity_id, ' ~ unknown ~ ')',
            '_old.slot'
        ) }}
    )
{%- endmacro %}


{# Each part with a slot becomes the subterm at that place, or stays if there is none. #}
{% macro substitute(template, substitution) -%}
    flatten(list_transform({{ template }}, lambda _var: if(
        _var.slot is null,
        [_var],
        list_filter(
            [{{ move_subterm(substitution, '_var.slot', '_var.place', '_var.entity_id') }}, [_var]],
            lambda _choice: len(_choice) > 0
        )[1]
    )))
{%- endmacro %}


{% macro has_slot(term) -%}
    list_bool_or(list_transform({{ term }}, lambda _part: _part.slot is not null))
{%- endmacro %}


{# Of a signature, the number of its parameters and the head of each one's type. #}
{% macro parameter_heads(signature) -%}
    list_transform(
        list_filter(
            {{ signature }},
            lambda _part: length(_part.place) = 1 and _part.place != {{ place_of('result') }}
        ),
        lambda _part: hash(_part.place, _part.entity_id)
    )
{%- endmacro %}


{% macro is_class(term) -%}
    list_contains(list_transform({{ term }}, lambda _part: _part.place), {{ place_of('class_mark') }})
{%- endmacro %}


{# A class has the same head as its instances, and a smart pointer the same as its content. #}
{% macro is_class_or_pointer(term) -%}
    list_bool_or(list_transform(
        {{ term }},
        lambda _part: _part.place in ({{ place_of('class_mark') }}, {{ place_of('pointer_mark') }})
    ))
{%- endmacro %}
