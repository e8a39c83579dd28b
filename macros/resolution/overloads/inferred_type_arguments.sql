{# It reads the CTEs `explicit`, `pairs` and `best` of `choose_overloads`. #}
{% macro inferred_type_arguments() -%}
-- Each type parameter in a parameter's type takes what the argument has at the same place.
with inferred as (
    select
        call_id,
        family,
        unnest({{ move_subterm('argument_type', 'variable.place', 'variable.slot') }}) as part
    from (
        select
            call_id, family, argument_type, infers_owner_arguments,
            unnest(type_parameters) as variable
        from pairs
        semi join best using (call_id, function_id)
        anti join explicit using (call_id)
        where argument_head_id != {{ library_key('family', "'null'") }}
    )
    where
        {{ is_function_slot('variable.slot') }}
        or (infers_owner_arguments and {{ is_type_slot('variable.slot') }})
)

select call_id, list_sort(list(part))[:{{ max_term_size() }}] as type_arguments
from (
    select call_id, unnest(term) as part from explicit
    union
    select call_id, part from inferred
    where part.entity_id != {{ library_key('family', "'Unknown'") }}
    -- A class that is passed as a `new () => T` makes instances.
    and part.place[2:] != {{ place_of('class_mark') }}
)
where part.entity_id is not null
group by call_id
{%- endmacro %}
