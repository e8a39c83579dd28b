with uses as (
    select use_id, file_id, node_id, line from {{ ref('int_framework_uses') }}
),

messages as (
    select * from {{ ref('int_message_links') }}
),

links as (
    select
        uses.file_id, uses.node_id, uses.line, messages.type, messages.rule,
        messages.handler_id as dst_id, messages.name, messages.reason, messages.sought_in
    from messages
    inner join uses on messages.use_id = uses.use_id
    union all by name
    select
        templates.* exclude (use_id, node_id, line, template_id),
        templates.template_id as dst_id,
        coalesce(uses.node_id, templates.node_id) as node_id,
        coalesce(uses.line, templates.line, views.line_start) as line
    from {{ ref('int_template_links') }} as templates
    left join uses on templates.use_id = uses.use_id
    left join {{ ref('stg_symbols') }} as views on templates.node_id = views.node_id
)

select
    links.* replace (coalesce(links.node_id, files.node_id) as node_id),
    files.repo,
    files.path
from links
inner join {{ ref('stg_files') }} as files on links.file_id = files.file_id
