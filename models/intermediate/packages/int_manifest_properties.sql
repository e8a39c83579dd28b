with manifests as (
    select * from {{ ref('stg_manifests') }}
),

parents as (
    select * from {{ ref('int_manifest_parents') }}
),

properties as (
    select * from {{ ref('stg_manifest_properties') }}
),

nearest as (
    select
        manifests.file_id,
        properties.name,
        arg_min(properties.value, parents.distance) as value
    from manifests
    inner join parents on manifests.file_id = parents.file_id
    inner join properties on parents.parent_id = properties.file_id
    where manifests.registry != 'nuget'
    group by all
),

round_0 as (
    select
        file_id,
        list(name order by name) as names,
        map(names, list(value order by name)) as properties
    from nearest
    group by file_id
),

-- A property may quote another. Each round doubles how long such a chain can be.
{% for round in (1, 2) %}
    round_{{ round }} as (
        select
            file_id,
            names,
            map(names, list_transform(
                map_values(properties), lambda text: {{ expand_maven('text', 'properties') }}
            )) as properties
        from round_{{ round - 1 }}
    ){{ ',' if not loop.last }}
{% endfor %}

select
    file_id,
    properties
from round_2
