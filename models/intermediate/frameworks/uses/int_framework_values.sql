{%- set max_library_length = 4000 -%}
{{ config(materialized='table', meta={'looks_up': ['stg_code_files']}) }}

with recursive flows as materialized (
    select * from {{ ref('int_framework_flows') }}
),

terms as (
    select * from {{ ref('int_framework_terms') }}
),

fields as materialized (
    select term_id as literal_id, '.' || unnest(keys) as suffix, unnest(part_ids) as part_id
    from terms
    where kind = 'object'
),

starts as (
    select term_id, unnest(libraries) as library from terms
    -- A repository's own fixture hides a plugin's.
    where kind = 'name' or term_id not in (select flows.to_id from flows)
    union all by name
    select term_id, term_id as literal_id from terms
    where
        kind in ('text', 'joined', 'list', 'object', 'closure', 'unknown')
        and term_id in (select flows.from_id from flows)
),

-- A term keeps one value for each origin and object, so a loop or many branches cannot multiply
-- them.
walk (
    term_id, value_key, origin, library, literal_id, object_id, is_declared, holder_id
) {{ using_key('term_id, value_key') }} as (
    select
        term_id,
        hash(library, literal_id) as value_key,
        library as origin,
        library,
        literal_id,
        null::bigint as object_id,
        false as is_declared,
        null::uuid as holder_id
    from starts
    union all
    select
        term_id, value_key, min(origin), min(library), min(literal_id), min(object_id),
        bool_and(is_declared), min(holder_id)
    from (
        select
            flows.to_id as term_id,
            walk.origin,
            walk.library || flows.suffix as library,
            coalesce(fields.part_id, walk.literal_id) as literal_id,
            -- A method is taken to return its receiver, unless a rule says that it makes more.
            flows.kind = 'maker' or (flows.suffix = '()' and walk.object_id is null) as is_new,
            if(is_new, flows.to_id, walk.object_id) as object_id,
            if(is_new, flows.kind = 'instance', walk.is_declared) as is_declared,
            coalesce(walk.holder_id, flows.holder_id) as holder_id,
            hash(
                walk.origin,
                coalesce(fields.part_id, walk.literal_id),
                if(is_new, flows.to_id, walk.object_id),
                coalesce(walk.holder_id, flows.holder_id)
            ) as value_key
        from walk
        inner join flows on walk.term_id = flows.from_id
        left join fields on walk.literal_id = fields.literal_id and flows.suffix = fields.suffix
        where
            flows.suffix = ''
            or fields.part_id is not null
            -- A member that the repository declares hides the library's.
            or (length(walk.library) < {{ max_library_length }} and not flows.is_own)
    ) as reached
    anti join recurring.walk as seen
        on reached.term_id = seen.term_id and reached.value_key = seen.value_key
    group by term_id, value_key
)

select term_id, library, literal_id, object_id, is_declared, holder_id from walk
where literal_id is distinct from term_id
union all by name
select term_id, term_id as literal_id, false as is_declared from terms
where kind in ('text', 'joined', 'list', 'object', 'closure')
