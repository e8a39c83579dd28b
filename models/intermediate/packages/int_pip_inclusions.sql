with recursive targets as (
    select * from {{ ref('int_pip_targets') }}
    where included_id is not null
),

inclusions as (
    select
        file_id,
        file_id as included_id,
        false as is_constraint,
        null::varchar as scope,
        false as is_dev,
        false as is_optional
    from {{ ref('stg_manifests') }}
    where registry = 'pypi' and role != 'included'

    union

    select
        inclusions.file_id,
        targets.included_id,
        inclusions.is_constraint or targets.role = 'constrains' as is_constraint,
        coalesce(inclusions.scope, targets.scope) as scope,
        inclusions.is_dev or targets.is_dev as is_dev,
        inclusions.is_optional or targets.is_optional as is_optional
    from inclusions
    inner join targets on inclusions.included_id = targets.file_id
)

select * from inclusions
