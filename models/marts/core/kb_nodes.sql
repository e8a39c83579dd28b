{{ config(materialized='table', meta={
    'id': 'id',
    'key': 'path',
    'by_key': all_by(
        'path', given('nodes') + given('component_paths') + ['int_paths_zoned', 'previous.kb_nodes']
    ),
}) }}

with nodes as (
    select * from {{ ref('int_nodes_united') }}
),

zoned as (
    select * from {{ ref('int_paths_zoned') }}
),

modules as (
    {{ given_rows('component_paths', 'repo, path, module') }}
),

repositories as (
    select * from {{ ref('stg_repositories') }}
),

previous as (
    select * from {{ ref('stg_previous_nodes') }}
),

builds as (
    select * from {{ ref('stg_builds') }}
),

placed as (
    select
        nodes.* exclude (module, edit_policy, attrs, full_name),
        zoned.addon_kind,
        coalesce(nodes.module, modules.module) as module,
        coalesce(nodes.edit_policy, zoned.edit_policy, 'editable') as edit_policy,
        coalesce(nodes.attrs, '{}') as attrs,
        coalesce(nodes.full_name, nodes.name) as full_name
    from nodes
    left join zoned on nodes.repo = zoned.repo and nodes.path = zoned.path
    left join modules on nodes.repo = modules.repo and nodes.path = modules.path
)

select
    placed.id,
    placed.type,
    placed.name,
    placed.path,
    placed.module,
    placed.addon_kind,
    placed.edit_policy,
    coalesce(repositories.git_sha, builds.no_commit) as git_sha,
    placed.attrs,
    coalesce(previous.created_at, builds.built_at) as created_at,
    if(previous.node_state = {{ node_state() }}, previous.updated_at, builds.built_at)
        as updated_at,
    placed.repo,
    placed.short_name,
    placed.full_name,
    placed.kind,
    placed.language,
    placed.line_start::integer as line_start,
    placed.line_end::integer as line_end
from placed
cross join builds
left join repositories on placed.repo = repositories.repo
left join previous on placed.id = previous.id
