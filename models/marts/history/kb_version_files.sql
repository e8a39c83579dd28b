select
    versions.repo,
    versions.name as version,
    states.path,
    states.node_id,
    states.text_id
from {{ ref('kb_versions') }} as versions
inner join {{ ref('kb_states') }} as states
    on
        versions.repo = states.repo
        and versions.position between states.first_position and states.last_position
where states.type = 'File' and versions.id is not null
