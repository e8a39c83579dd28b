{{ config(materialized='table_function', parameters=["folder := ''"]) }}

-- A place is a path that starts with its repository, so a map can span repositories.
with placed as materialized (
    select
        id,
        type,
        repo || coalesce('/' || path, '') as place,
        (attrs ->> 'test') is not null as is_test
    from {{ ref('kb_nodes') }}
    where
        (path is not null or id in (
            select repositories.id from {{ ref('kb_repositories') }} as repositories
        ))
        and type not in ({{ given_values('past_kinds') }})
        and (folder = '' or starts_with(place, folder || '/'))
),

places as materialized (
    select
        place,
        string_split(place, '/') as steps,
        count(*) filter (type = 'File') as files,
        count(*) filter (type = 'Symbol') as symbols,
        bool_or(is_test and type = 'File') as is_test,
        -- A file with no code counts for a little, so that a repository of documents opens too.
        if(bool_or(is_test and type = 'File'), 0, symbols + files / 100) as weight
    from placed
    group by place
),

folders as (
    select
        unnest(list_transform(range(1, len(steps)), lambda n: steps[:n])) as steps,
        weight
    from places
),

-- A folder with most of the code says nothing as one box. Such folders lie one inside another.
opened as (
    select coalesce(list(array_to_string(steps, '/') || '/'), []) as prefixes
    from (
        select steps from folders
        group by steps
        having sum(weight) > (select sum(places.weight) / 2 from places)
    ) as large
),

units as materialized (
    select
        places.*,
        array_to_string(
            places.steps[:1 + len(list_filter(opened.prefixes, lambda p: starts_with(place, p)))],
            '/'
        ) as unit
    from places
    cross join opened
    where not list_contains(opened.prefixes, places.place || '/')
),

members as materialized (
    select placed.id, units.unit
    from placed
    inner join units on placed.place = units.place
    where not units.is_test
),

-- With `unit != needed` here, DuckDB would first pair every two members whose units differ.
links as (
    select sources.unit, targets.unit as needed, count(*) as edges
    from {{ ref('kb_edges') }} as edges
    inner join members as sources on edges.src_id = sources.id
    inner join members as targets on edges.dst_id = targets.id
    where
        edges.type in (
            'IMPORTS', 'CALLS', 'USES', 'EXTENDS', 'IMPLEMENTS', 'REQUESTS', 'DEPENDS_ON'
        )
    group by all
),

needs as (
    select
        unit,
        list({ 'name': needed, 'edges': edges } order by edges desc, needed asc)
        filter (unit != needed) as needs
    from links
    group by unit
),

sizes as (
    select
        unit,
        sum(files)::integer as files,
        sum(symbols)::integer as symbols,
        coalesce(sum(symbols) filter (is_test), 0)::integer as test_symbols
    from units
    group by unit
)

select
    placed.id,
    placed.type,
    sizes.unit as name,
    sizes.files,
    sizes.symbols,
    sizes.test_symbols,
    coalesce(needs.needs, []) as needs
from sizes
inner join placed
    on sizes.unit = placed.place and placed.type in ('Repository', 'Directory', 'File')
left join needs on sizes.unit = needs.unit
order by sizes.symbols - sizes.test_symbols desc, sizes.files desc, sizes.unit asc
