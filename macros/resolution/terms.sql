{% macro term_part(place, entity_id, slot='null') -%}
    struct_pack(
        place := {{ place }}, entity_id := ({{ entity_id }})::bigint, slot := ({{ slot }})::varchar
    )
{%- endmacro %}


{% macro empty_term() -%}
    [{{ term_part("''", 'null') }}][:0]
{%- endmacro %}


{% macro heads(term) -%}
    list_filter({{ term }}, lambda _part: _part.place = '')
{%- endmacro %}


{% macro type_arguments(term) -%}
    list_filter({{ term }}, lambda _part: _part.place != '')
{%- endmacro %}


{% macro moved(term, from_place, to_place, unknown='null') -%}
    list_transform(
        list_filter({{ term }}, lambda _old: starts_with(_old.place, {{ from_place }})),
        lambda _old: {{ term_part(
            to_place ~ ' || substr(_old.place, strlen(' ~ from_place ~ ') + 1)',
            'coalesce(_old.entity_id, ' ~ unknown ~ ')',
            '_old.slot'
        ) }}
    )
{%- endmacro %}


{% macro substitute(template, filling) -%}
    flatten(list_transform({{ template }}, lambda _hole: if(
        _hole.slot is null,
        [_hole],
        list_filter(
            [{{ moved(filling, '_hole.slot', '_hole.place', '_hole.entity_id') }}, [_hole]],
            lambda _choice: len(_choice) > 0
        )[1]
    )))
{%- endmacro %}


{% macro max_term_size() -%}32{%- endmacro %}


{% macro identity_arguments(type_arity) -%}
    list_transform(
        range({{ type_arity }}),
        lambda _n: {{ term_part('chr(48 + _n::integer)', 'null', 'chr(48 + _n::integer)') }}
    )
{%- endmacro %}


{% macro class_mark() -%}'#'{%- endmacro %}


{% macro pointer_mark() -%}'*'{%- endmacro %}


{% macro is_class_or_pointer(term) -%}
    list_bool_or(list_transform(
        {{ term }}, lambda _part: _part.place in ({{ class_mark() }}, {{ pointer_mark() }})
    ))
{%- endmacro %}


{% macro has_slot(term) -%}
    list_bool_or(list_transform({{ term }}, lambda _part: _part.slot is not null))
{%- endmacro %}
