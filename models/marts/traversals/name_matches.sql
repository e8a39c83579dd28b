{{ config(materialized='table_function', parameters=['wanted']) }}

{#- Where a constant is a list of ids, DuckDB settles this first, and reads no node's name. #}
{%- set is_name = "not regexp_full_match(wanted, '([0-9a-f-]{36},)*[0-9a-f-]{36}')" %}

with asked as (
    select
        -- Stack traces and doc comments also spell a method as `(*Store).Open` or `Store#open`.
        regexp_replace(
            regexp_replace(replace(wanted, '::', '.'), '\(\*?(\w+)\)\.', '\1.'), '#(\pL)', '.\1'
        ) as dotted,
        regexp_replace(wanted, '^\./|/$', '', 'g') as whole_path,
        regexp_extract(wanted, '(?s)^(?:\./)?(.+):([0-9]+)$', 1) as place_path,
        try_cast(regexp_extract(wanted, ':([0-9]+)$', 1) as integer) as place_line
),

-- What starts on the line, else the innermost node around it.
by_place as (
    select nodes.id, if(nodes.path = asked.place_path, 1, 2) as tier
    from {{ ref('kb_nodes') }} as nodes
    inner join asked on ends_with('/' || nodes.path, '/' || asked.place_path)
    where
        -- For a constant name, DuckDB settles this first, and need not read the nodes.
        regexp_matches(wanted, ':[0-9]+$')
        and asked.place_line between nodes.line_start and nodes.line_end
        and (
            nodes.type in ('File', {{ given_values('passage_kinds') }})
            -- A route stands for a handler that has no name.
            or if(nodes.type = 'Route', (nodes.attrs ->> 'inline') = 'true', false)
        )
    qualify rank() over (
        partition by nodes.repo, nodes.path
        order by
            nodes.type = 'File', nodes.kind is not distinct from 'comment', nodes.line_start desc,
            if(nodes.line_start = asked.place_line, -nodes.line_end, nodes.line_end)
    ) = 1
),

-- Testing the bare name first spares every other node the work on strings.
spellings as (
    select
        nodes.id,
        nodes.type,
        nodes.kind,
        replace(unnest([nodes.short_name, nodes.name, nodes.full_name]), '::', '.') as spelling
    from {{ ref('kb_nodes') }} as nodes
    where
        {{ is_name }}
        and (contains(wanted, nodes.short_name) or wanted in (nodes.name, nodes.full_name))
        and nodes.type not in ({{ given_values('past_kinds') }})
),

by_name as (
    select spellings.*
    from spellings
    cross join asked
    where
        spellings.spelling = asked.dotted
        or (
            spellings.type in ('Symbol', 'Module', 'Namespace')
            and (
                ends_with('.' || spellings.spelling, '.' || asked.dotted)
                -- A module that is named by a path is known by the last part of that.
                or ends_with(
                    regexp_replace(spellings.spelling, '/v[0-9]+\.', '.'), '/' || asked.dotted
                )
                or ends_with(
                    '.' || regexp_replace(spellings.spelling, '\([^)]*\)|<[^>]*>|#[0-9]+', '', 'g'),
                    '.' || asked.dotted
                )
            )
        )
),

-- A route's parameters may be spelled in any framework's way, and with other names.
by_route as (
    select nodes.id, if(starts_with(nodes.short_name, 'ANY '), 6, 5) as tier
    from {{ ref('kb_nodes') }} as nodes
    where
        contains(wanted, ' /')
        and nodes.type = 'Route'
        and split_part(nodes.short_name, ' ', 1) in ('ANY', upper(split_part(wanted, ' ', 1)))
        and {{ url_shape("regexp_extract(nodes.short_name, ' (.*)', 1)") }}
        = {{ url_shape("nullif(regexp_extract(wanted, '^[A-Za-z]+ +(/.*)', 1), '')") }}
),

model_classes as (
    select * from ({{ given_rows('model_classes') }})
    where {{ is_name }} and starts_with(wanted, model || '.')
),

-- A model also has the members of its mixins. The nearest of these models is the one that is meant.
model_members as (
    select members.node_id, members.model, classes.position
    from ({{ given_rows('model_members') }}) as members
    inner join model_classes as classes on members.class_id = classes.node_id
    where classes.model || '.' || members.name = wanted
),

matches as (
    select nodes.id, 1 as tier
    from {{ ref('kb_nodes') }} as nodes
    where nodes.id in (select try_cast(unnest(string_split(wanted, ',')) as uuid))
    union all
    select * from by_place
    union all
    select * from by_route
    union all
    select node_id as id, 2 as tier
    from ({{ given_rows('model_members') }})
    where {{ is_name }} and model || '.' || name = wanted
    union all
    select node_id as id, 3 as tier from model_members
    qualify model = arg_min(model, position) over ()
    union all
    select
        id,
        case
            -- These bear their type's name, and who gives that means the type.
            when kind in ('constructor', 'impl') then 3
            when kind = 'comment' then 6
            -- A block of tests often has the name of what it tests as its title.
            when kind in ('suite', 'test', 'hook') then 7
            when type in ({{ given_values('likely_kinds') }}) then 2
            when type in ('File', 'Directory') then 5
            when type in ({{ given_values('unlikely_kinds') }}) then 6
            else 4
        end as tier
    from by_name
    union all
    select nodes.id, if(nodes.path = asked.whole_path, 3, 5) as tier
    from {{ ref('kb_nodes') }} as nodes
    cross join asked
    where
        {{ is_name }}
        and nodes.type in ('File', 'Directory')
        and ends_with('/' || nodes.path, '/' || asked.whole_path)
)

select
    id,
    min(tier) as tier
from matches
group by id
