{# The type of each function or field that declares none, from what it returns or is given. #}
{% macro infer_results(expression_values, older_inferred=none) -%}
with results as (
    select unknown.*, definitions.value_id
    from (select * from {{ ref('int_results') }} where inferred_from_id is not null) as unknown
    inner join {{ ref('stg_code_definitions') }} as definitions
        on unknown.inferred_from_id = definitions.definition_id
),

parts as (
    select expression_id, unnest(term) as part from {{ expression_values }}
    where
        expression_id in (select value_id from results)
        -- A field that holds a descriptor gives whatever the descriptor decides.
        and not (
            head_id in (select entity_id from {{ ref('int_descriptors') }})
            and expression_id in (select value_id from results where is_field)
        )
),

-- A field that is assigned several types, or a function that returns several, has their union.
terms as (
    select expression_id, list_sort(list(distinct part))[:{{ max_term_size() }}] as term
    from parts
    group by expression_id
),

inferred as (
    select
        results.result_id,
        results.inferred_from_id,
        if(
            results.arguments is null,
            terms.term,
            {{ substitute('terms.term', 'results.arguments') }}
        ) as result
    from results
    inner join terms on results.value_id = terms.expression_id
)

{% if older_inferred -%}
select
    result_id,
    inferred_from_id,
    inferred.result,
    bool_or(inferred.result is distinct from older.result) over (partition by inferred_from_id)
        as has_changed
from inferred
-- A type that the last round had and this one lacks is a change too.
full join {{ older_inferred }} as older using (result_id, inferred_from_id)
{%- else -%}
select *, true as has_changed from inferred
{%- endif %}
{%- endmacro %}


{% macro inferred_by_file(expression_values, older_inferred=none) -%}
    {%- set key = file_of('inferred_from_id') -%}
    {%- set inputs = all_by(key, ['int_results'] + ([older_inferred] if older_inferred else [])) -%}
    {%- do inputs.update({
        expression_values: file_of('expression_id'), 'stg_code_definitions': 'file_id'
    }) -%}
    {{ return({'key': key, 'by_key': inputs}) }}
{%- endmacro %}
