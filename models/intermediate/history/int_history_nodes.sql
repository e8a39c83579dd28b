{{ config(materialized='table') }}

with commits as (
    select * from {{ ref('stg_commits') }}
),

versions as (
    select
        *,
        -- The tags `v1.2` and `parser-v1.2` both stand for the version 1.2.
        if(kind = 'tag', regexp_replace(name, '^(.*?[-_/@])??[vV]?(\d+(\.|$))', '\2'), name)
            as number
    from {{ ref('stg_versions') }}
),

states as (
    select * from {{ ref('int_history_states') }}
)

select
    versions.node_id as id,
    versions.repo,
    'Version' as type,
    versions.name,
    versions.name as short_name,
    replace(versions.kind, 'default_', '') as kind,
    {{ without_nulls("json_object(
        'version', versions.number,
        'tag', if(versions.kind = 'tag', versions.name, null),
        'branch', if(versions.kind like '%branch', versions.name, null),
        'commit', commits.commit_id,
        'released_at', versions.released_at,
        'shallow', nullif(commits.is_cut_short, false)
    )") }} as attrs
from versions
inner join commits on versions.repo = commits.repo and versions.position = commits.position

union all by name

select
    states.node_id as id,
    states.repo,
    states.type || 'Version' as type,
    states.past_name as name,
    states.path,
    states.short_name,
    states.kind,
    states.language,
    states.line_start,
    states.line_end,
    states.text_start,
    states.text_end,
    if(states.text_end is null, null, states.blob_key) as blob_key,
    {{ without_nulls("json_object(
        'commit', commits.commit_id,
        'hash', if(states.type = 'File', states.blob_id, states.hash),
        'signature', states.signature
    )") }} as attrs
from states
inner join commits on states.repo = commits.repo and states.first_position = commits.position
where states.is_first and not states.equals_live and states.node_id is not null
