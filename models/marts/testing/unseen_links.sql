{{ config(materialized='table_function', parameters=[]) }}

{%- set most_namesakes = 3 %}

with symbols as materialized (
    select
        nodes.id,
        nodes.repo,
        nodes.name,
        nodes.short_name,
        nodes.kind,
        (nodes.attrs ->> 'test') is not null as is_test,
        parents.id as parent_id,
        parents.name as parent_name,
        parents.kind in ('class', 'struct', 'record', 'enum', 'object') as is_member
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as nodes on edges.dst_id = nodes.id
    inner join {{ ref('kb_nodes') }} as parents on edges.src_id = parents.id
    where edges.type = 'CONTAINS' and nodes.type = 'Symbol' and parents.type in ('Symbol', 'File')
),

members as materialized (
    select * from symbols
    where is_member and kind in ('method', 'property') and not is_test
),

-- A name that many classes or a library use says little of which member is meant.
common_names as (
    select short_name from members
    group by short_name
    having count(distinct parent_id) > {{ most_namesakes }}
    union
    select name as short_name from {{ ref('kb_unresolved') }}
    where type = 'CALLS' and reason = 'external' and sought_in is null
),

rare_members as materialized (
    select * from members
    anti join common_names on members.short_name = common_names.short_name
),

unresolved as (
    select distinct members.id as from_id, uses.node_id as to_id, members.short_name
    from {{ ref('kb_unresolved') }} as uses
    inner join rare_members as members
        on uses.repo = members.repo and uses.name = members.short_name
    where
        uses.type in ('CALLS', 'REFERENCES')
        -- A library may hand out the repository's subclass of its own type.
        and (uses.reason in ('unknown', 'ambiguous') or uses.sought_in is not null)
),

templates as materialized (
    select spans.node_id, spans.text_id
    from {{ ref('kb_edges') }} as edges
    inner join {{ ref('kb_nodes') }} as files on edges.dst_id = files.id and files.type = 'File'
    inner join {{ ref('kb_spans') }} as spans on files.id = spans.node_id
    where edges.type in ('RENDERS', 'INCLUDES', 'EXTENDS')
    group by spans.node_id, spans.text_id
),

template_words as (
    select
        templates.node_id,
        unnest(list_distinct(regexp_extract_all(texts.content, '\.(\w+)', 1))) as word
    from ({{ rows_at(ref('kb_texts'), 'id', 'select text_id as id from templates') }}) as texts
    inner join templates on texts.id = templates.text_id
),

by_name as materialized (
    select * from unresolved
    union all
    select members.id, template_words.node_id, members.short_name
    from template_words
    inner join rare_members as members on template_words.word = members.short_name
),

used as (
    select edges.dst_id as id
    from {{ ref('kb_edges') }} as edges
    anti join {{ ref('kb_nodes') }} as users on edges.src_id = users.id and users.type = 'Section'
    where edges.type in ({{ given_values('dependency_edges') }})
    union all
    select src_id as id from {{ ref('kb_edges') }}
    where type = 'OVERRIDES'
    union all
    select from_id as id from by_name
),

-- Something that the graph cannot see calls these, if anything does.
hooks as materialized (
    select * from symbols
    where
        id not in (select used.id from used)
        or (short_name glob '__*__' and kind != 'constructor')
        -- It overrides a library's method, as its call of that one shows.
        or (kind != 'constructor' and (id, short_name) in (
            select (uses.node_id, uses.name) from {{ ref('kb_unresolved') }} as uses
            where uses.reason = 'external' and uses.sought_in is not null
        ))
)

select
    from_id,
    to_id,
    'code names ' || short_name || ' on an object of unknown type' as reason,
    false as is_hook
from by_name
union all
select
    id as from_id,
    parent_id as to_id,
    short_name || ' may be called for any ' || parent_name as reason,
    true as is_hook
from hooks
where is_member and kind != 'comment' and not is_test
union all
-- A decorator such as `@app.before_request` registers its function with an object.
select
    hooks.id as from_id,
    objects.id as to_id,
    hooks.short_name || ' is registered with ' || objects.name as reason,
    true as is_hook
from hooks
inner join {{ ref('kb_edges') }} as edges on hooks.id = edges.src_id
inner join symbols as objects on edges.dst_id = objects.id
inner join {{ ref('kb_nodes') }} as nodes on hooks.id = nodes.id
where
    objects.kind in ('variable', 'constant')
    and list_contains(
        list_transform(
            (nodes.attrs -> 'attributes')::varchar[], lambda written: regexp_extract(written, '\w+')
        ),
        objects.short_name
    )
