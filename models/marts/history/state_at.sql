{{ config(materialized='table_function', parameters=['lineages', 'version_name']) }}

select
    versions.name as version,
    states.repo,
    states.path,
    states.name,
    states.type,
    states.kind,
    states.line_start,
    states.line_end,
    {{ cut_text('texts', 'states.text_start', 'states.text_end') }} as content
from {{ ref('kb_states') }} as states
inner join {{ ref('kb_versions') }} as versions
    on
        states.repo = versions.repo
        and versions.position between states.first_position and states.last_position
left join {{ ref('kb_texts') }} as texts on states.text_id = texts.id
where list_contains(lineages::uuid[], states.lineage_id) and versions.name = version_name
order by states.path, states.line_start
{{ limit_or_error(
    'version_name in (select name from ' ~ ref('kb_versions') ~ ')',
    "'there is no version ' || version_name"
) }}
