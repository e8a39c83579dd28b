{{ config(materialized='table', meta={
    'key': file_of('expression_id'),
    'by_key': [
        'stg_code_files', 'stg_code_expressions', 'stg_code_calls', 'int_paths_resolved',
        'int_file_units',
    ] + given('expression_types'),
}) }}

with given_steps as (
    select * from {{ ref('int_given_steps') }}
),

-- What a framework says of an expression replaces what the source says.
expressions as (
    select written.* from {{ ref('stg_code_expressions') }} as written
    anti join {{ ref('int_given_expression_types') }} as typed
        on written.expression_id = typed.expression_id
    anti join given_steps on written.expression_id = given_steps.expression_id
    union all by name
    select *, 'member' as step, {{ all_spaces() }} as spaces from given_steps
),

calls as (
    select * from {{ ref('stg_code_calls') }}
),

-- Bare names that mean a member of the type around them. They are looked up in that type.
member_paths as (
    select distinct path_id from {{ ref('int_paths_resolved') }}
    where enclosing_type_id is not null
)

select
    expressions.expression_id,
    if(
        expressions.step = 'name',
        {{ name_receiver('expressions.expression_id') }},
        expressions.receiver_id
    ) as receiver_id,
    case expressions.step
        when 'name'
            then hash(if(member_paths.path_id is null, {{ itself_step() }}, expressions.name))
        when 'member' then hash(expressions.name)
        when 'call' then hash({{ call_step() }})
        when 'expected' then hash({{ expected_step('expressions.name') }})
        -- `part` and `wrap`, under the key that `int_part_and_wrap_results` gives them.
        else hash(expressions.family, expressions.name, expressions.place)
    end as name_key,
    -- An extension method's receiver fills its first parameter, which shifts the others.
    if(
        expressions.step = 'expected',
        hash({{ expected_step(
            'coalesce((try_cast(expressions.name as integer) + 1)::varchar, expressions.name)'
        ) }}),
        null
    ) as extension_key,
    expressions.spaces,
    expressions.precedence,
    units.unit_key,
    calls.call_id,
    calls.arity,
    expressions.step in ('part', 'wrap') as takes_any_receiver
from expressions
left join calls on expressions.call_id = calls.call_id
left join {{ ref('int_file_units') }} as units on expressions.file_id = units.file_id
left join member_paths on expressions.path_id = member_paths.path_id
where expressions.step = 'name' or expressions.receiver_id is not null
-- Sorted, so that DuckDB can skip row groups when only a few long chains are left in a walk.
order by receiver_id
