{{ config(materialized='table', meta={
    'key': 'node_id',
    'by_key': dict(
        all_by('src_id', ['int_references_unresolved', 'int_base_references', 'int_imports_resolved']),
        **all_by('node_id', given('unresolved'))
    ),
    'reach': dict(
        all_by(
            'select src_id from int_references_unresolved semi join changed using (file_id, name)',
            ['int_members_missing'] + given('reasons')
        ),
        int_entities=nodes_seeking_in_changed_entities()
    ),
    'looks_up': ['stg_files'],
}) }}

with files as (
    select * from {{ ref('stg_files') }}
),

verdicts as (
    select * from {{ ref('int_members_missing') }}
    union all by name
    select * from {{ ref('int_given_reasons') }}
),

-- A generic type's name may end in its arity, as in List`1, and a node's never does.
type_names as (
    select entity_id, split_part(name, '`', 1) as name from {{ ref('int_entities') }}
    union
    select type_id as entity_id, type_name as name from {{ ref('int_given_ancestors') }}
),

receivers as (
    select sought.receiver_ids, list(type_names.name order by type_names.name) as sought_in
    from (
        select distinct receiver_ids, unnest(receiver_ids) as entity_id
        from {{ ref('int_references_unresolved') }}
    ) as sought
    inner join type_names on sought.entity_id = type_names.entity_id
    group by sought.receiver_ids
),

names as (
    select
        names.file_id, names.src_id, names.line, names.name, names.type, names.failed_at,
        receivers.sought_in,
        coalesce(verdicts.reason, names.reason) as reason
    from {{ ref('int_references_unresolved') }} as names
    left join verdicts
        on
            names.file_id = verdicts.file_id
            and names.name = verdicts.name
            and names.type = verdicts.type
            and names.sought_in_ids = verdicts.sought_in_ids
    left join receivers on names.receiver_ids = receivers.receiver_ids
),

united as (
    select * from names
    union all by name
    select file_id, src_id, line, name, type, reason, failed_at
    from {{ ref('int_base_references') }}
    where dst_id is null
    union all by name
    select file_id, src_id, line, name, 'IMPORTS' as type, reason, failed_at
    from {{ ref('int_imports_resolved') }}
    where
        reason is not null and target_file_id is null
        and (reason != 'external' or not is_module_only)
),

unresolved as (
    select distinct * from united
)

select
    files.repo,
    files.path,
    unresolved.line,
    unresolved.src_id as node_id,
    unresolved.name,
    unresolved.type,
    unresolved.reason,
    split_part(unresolved.failed_at, '`', 1) as failed_at,
    unresolved.sought_in
from unresolved
inner join files on unresolved.file_id = files.file_id
union all by name
select * exclude (file_id) from ({{ given_rows('unresolved') }})
order by repo, path, line
