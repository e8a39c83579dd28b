{{ config(materialized='table', meta={
    'by_key': [
        'stg_code_files', 'stg_code_expressions', 'int_references', 'int_references_unresolved',
        'int_values_round_4', 'int_odoo_recordsets',
    ],
    'looks_up': ['int_type_traits'],
}) }}

with

sought as (
    select * from {{ ref('int_odoo_sought_members') }}
),

dropped as (
    select * from {{ ref('int_odoo_framework') }}
    where kind = 'member' and dropped_in is not null
),

guards as (
    select * from {{ ref('stg_odoo_guards') }}
    where is_tested
),

-- With Odoo's own code indexed, the resolver has already looked among the framework's members.
own_source as (
    select coalesce(bool_or(not traits.has_outside_ancestor), false) as is_indexed
    from {{ ref('int_odoo_model_classes') }} as classes
    inner join {{ ref('int_type_traits') }} as traits
        on classes.class_definition_id = traits.entity_id
    where classes.model = 'base'
),

judged as (
    select
        sought.*,
        dropped.advice,
        case
            when not (sought.is_model_known and coverage.sees_all_code) then false
            -- A method may also return something of a type that was not found, such as a string.
            when sought.is_inferred and sought.type = 'CALLS' then false
            when closed_models.model is null or guards.name is not null then false
            when list_contains(closed_models.other_names, sought.name) then false
            -- Records in a database can make fields too, all with this prefix.
            when starts_with(sought.name, 'x_') then false
            when own_source.is_indexed or dropped.name is not null then true
            -- The list of the framework's private members is that of one series.
            else modules.series = 19 or (modules.series < 19 and not starts_with(sought.name, '_'))
        end as is_missing
    from sought
    cross join own_source
    inner join {{ ref('int_odoo_paths') }} as paths on sought.file_id = paths.file_id
    inner join {{ ref('int_odoo_modules') }} as modules on paths.module_id = modules.module_id
    inner join {{ ref('int_odoo_coverage') }} as coverage on paths.module_id = coverage.module_id
    left join {{ ref('int_odoo_closed_models') }} as closed_models
        on sought.model = closed_models.model
    left join guards on sought.file_id = guards.file_id and sought.name = guards.name
    left join dropped on sought.name = dropped.name
    where dropped.name is null or dropped.dropped_in <= modules.series
)

select
    file_id,
    name,
    type,
    sought_in_ids,
    model,
    is_super,
    advice,
    if(bool_or(is_missing), 'missing', 'unknown') as reason,
    list_sort(list(distinct line) filter (is_missing and not is_inferred)) as lines
from judged
group by all
