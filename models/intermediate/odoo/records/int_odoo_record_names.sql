{{ config(materialized='table', meta={'reach': {
    'int_odoo_members': whole_if('name in (select name from int_odoo_record_names)'),
}}) }}

with recursive

mentions as (
    select * exclude (turn) from {{ ref('int_odoo_data_mentions') }}
    where role in ('model', 'writes', 'searches', 'reads', 'context', 'runs')
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

comodels as (
    select * from {{ ref('int_odoo_comodels') }}
),

framework as (
    select * from {{ ref('int_odoo_framework') }}
    where kind = 'member'
),

-- A model is looked up as a member with no name, which the class that defines it declares.
declarations as (
    select
        model,
        name,
        if(is_field, 'field', 'method') as kind,
        member_id as dst_id,
        module_id,
        is_loaded,
        position
    from {{ ref('int_odoo_model_members') }}
    where is_imported
    union all
    select model, '' as name, 'model' as kind, class_id, module_id, is_loaded, -load_rank as rank
    from {{ ref('int_odoo_classes') }}
    where is_definer and is_imported
),

paths as (
    select distinct module_id, role, name, model from mentions
),

-- A path depends on each field that it crosses. It is followed as far as the comodels are known.
walked as (
    select
        *,
        if(role = 'model', name, model) as sought_in,
        if(role = 'model', [''], string_split(name, '.')) as names
    from paths
    union all
    select walked.* replace (comodels.comodel as sought_in, walked.names[2:] as names)
    from walked
    inner join comodels on walked.sought_in = comodels.model and walked.names[1] = comodels.name
    where len(walked.names) > 1
),

steps as (
    select distinct
        * exclude (names),
        names[1] as member,
        case
            when role = 'model' then 'model'
            when role = 'runs' and len(names) = 1 then 'method'
            else 'field'
        end as kind
    from walked
),

candidates as (
    select
        steps.*,
        declarations.dst_id,
        declarations.is_loaded,
        declarations.position,
        providers.load_rank,
        providers.name as provider,
        {{ odoo_dependency_on('providers', 'modules', 'coverage') }} as dependency
    from steps
    inner join modules on steps.module_id = modules.module_id
    inner join coverage on steps.module_id = coverage.module_id
    left join declarations
        on
            steps.sought_in = declarations.model
            and steps.member = declarations.name
            and steps.kind = declarations.kind
    left join modules as providers on declarations.module_id = providers.module_id
),

found as (
    select * exclude (is_loaded, position, load_rank) from candidates
    qualify
        row_number() over (
            partition by module_id, role, name, model, sought_in, member
            order by
                list_position(['declared', 'automatic', 'unknown'], dependency),
                not is_loaded,
                -- The module to depend on is the first that declares the name.
                if(dependency = 'declared', 0, load_rank),
                position
        ) = 1
),

judged as (
    select
        found.* exclude (dependency),
        case
            when found.dst_id is not null and found.dependency in ('declared', 'unknown')
                then 'found'
            when found.member in (select framework.name from framework) then 'external'
            -- Every server has these, even where only a part of `base` is indexed.
            when
                found.dst_id is null and found.kind = 'model'
                and regexp_matches(found.name, '^(ir\.|res\.groups)')
                and 'ir.model' not in (
                    select declarations.model from declarations
                    where declarations.kind = 'model'
                )
                then 'external'
            -- Records in a database can make models and fields too, all with this prefix.
            when starts_with(if(found.kind = 'model', found.name, found.member), 'x_')
                then 'unknown'
            when list_contains(closed.other_names, found.member) then 'unknown'
            when not coverage.sees_all_code or (found.kind != 'model' and closed.model is null)
                then if(found.dst_id is null, 'unknown', 'found')
            when found.dst_id is not null then found.dependency
            else 'missing'
        end as status
    from found
    inner join coverage on found.module_id = coverage.module_id
    left join {{ ref('int_odoo_closed_models') }} as closed on found.sought_in = closed.model
)

select
    mentions.* exclude (name, model),
    judged.* exclude (module_id, role, name, model, member),
    if(judged.kind = 'model', judged.name, judged.member) as name
from mentions
inner join judged
    on
        mentions.module_id = judged.module_id
        and mentions.role = judged.role
        and mentions.name = judged.name
        and mentions.model is not distinct from judged.model
