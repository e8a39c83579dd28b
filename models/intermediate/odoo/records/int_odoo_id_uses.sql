{{ config(materialized='table', meta={
    'by_key': all_by('file_id', ['int_odoo_data_mentions', 'int_odoo_mentions']),
    'reach': {
        'int_odoo_xml_ids': 'select file_id from int_odoo_id_uses semi join changed using (xml_id)',
    },
}) }}

{% set at_load = "'ref', 'parent', 'arch_ref', 'updates', 'deletes'" %}
{% set at_run = "'looks_up', 'maybe_looks_up', 'renders', 'maybe_renders', 'calls'" %}

with

ids as (
    select * from {{ ref('int_odoo_xml_ids') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

coverage as (
    select * from {{ ref('int_odoo_coverage') }}
),

deletions as (
    select * from {{ ref('int_odoo_records') }}
    where is_deletion and is_listed and not is_demo
),

mentions as (
    select * from {{ ref('int_odoo_data_mentions') }}
    where role in ({{ at_load }}, {{ at_run }}, 'group', 'arch_group')
    union all by name
    select file_id, line, src_id, module_id, role, name, is_required
    from {{ ref('int_odoo_mentions') }}
    where role in ({{ at_run }}, 'group')
),

uses as (
    select
        mentions.* exclude (name, model),
        mentions.role in ({{ at_load }}) as is_at_load,
        {{ odoo_xml_id('modules.name', 'mentions.name') }} as xml_id
    from mentions
    inner join modules on mentions.module_id = modules.module_id
),

wanted as (
    select distinct module_id, xml_id from uses
),

candidates as (
    select
        ids.* exclude (module_id),
        wanted.module_id,
        ids.module_id = wanted.module_id as is_own,
        (providers.repo != modules.repo, providers.load_rank) as distance,
        {{ odoo_dependency_on('providers', 'modules', 'coverage') }} as dependency
    from wanted
    inner join ids on wanted.xml_id = ids.xml_id
    inner join modules on wanted.module_id = modules.module_id
    inner join coverage on wanted.module_id = coverage.module_id
    inner join modules as providers on ids.module_id = providers.module_id
),

found as (
    select * from candidates
    qualify
        row_number() over (
            partition by module_id, xml_id
            order by dependency != 'declared', kind = 'unlisted', is_demo, not is_loaded, distance
        ) = 1
),

-- An id is gone for good where no record makes it again after its deletion.
deleted as (
    select wanted.module_id, wanted.xml_id, min(deletions.turn) as turn
    from wanted
    inner join deletions on wanted.xml_id = deletions.xml_id
    inner join modules on wanted.module_id = modules.module_id
    anti join {{ ref('int_odoo_records') }} as later
        on deletions.xml_id = later.xml_id and later.can_create and deletions.turn < later.turn
    where list_contains(modules.visible_ids, deletions.module_id)
    group by wanted.module_id, wanted.xml_id
),

owners as (
    select name, bool_and(has_code and has_data) as is_whole from coverage
    group by name
)

select
    uses.*,
    if(found.kind in ('unlisted', 'assigned'), null, found.node_id) as dst_id,
    found.kind as dst_kind,
    found.model as dst_model,
    found.path as dst_path,
    coalesce(found.module, split_part(uses.xml_id, '.', 1)) as provider,
    case
        when found.kind = 'unlisted' and found.is_own and uses.is_at_load then 'unlisted'
        when found.kind in ('unlisted', 'assigned') then 'unknown'
        when found.dependency in ('undeclared', 'automatic') then found.dependency
        when
            found.kind is not null and deleted.turn is not null and uses.role != 'deletes'
            and (not uses.is_at_load or deleted.turn < uses.turn)
            then 'deleted'
        -- Odoo makes some of base's records by SQL, before it loads any data.
        when found.is_own and uses.is_at_load and found.turn >= uses.turn and found.module != 'base'
            then 'later'
        when found.is_demo and uses.is_demo is not true then 'demo'
        when found.kind is not null then 'found'
        when owners.name is null then if(len(coverage.unknown_ids) = 0, 'absent', 'external')
        when not owners.is_whole or {{ odoo_may_be_generated('uses.xml_id') }} then 'unknown'
        else 'missing'
    end as status
from uses
inner join coverage on uses.module_id = coverage.module_id
left join found on uses.module_id = found.module_id and uses.xml_id = found.xml_id
left join deleted on uses.module_id = deleted.module_id and uses.xml_id = deleted.xml_id
left join owners on split_part(uses.xml_id, '.', 1) = owners.name
