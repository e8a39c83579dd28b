{{ config(materialized='table', meta={'by_key': ['stg_code_files', 'stg_symbols']}) }}

with sites as materialized (
    select * from {{ ref('stg_framework_sites') }}
),

callees as materialized (
    select sites.use_id, sites.pattern, sites.exception, named.library
    from sites
    inner join {{ ref('int_framework_values') }} as named on sites.callee_id = named.term_id
    where named.library is not null
),

-- DuckDB compiles a pattern that is no constant for each row, so each pair is tried only once.
fitting as (
    select * from (select distinct pattern, exception, library from callees) as pairs
    where
        regexp_full_match(library, pattern)
        and not coalesce(regexp_full_match(library, exception), false)
),

matched as (
    select callees.use_id, min(callees.library) as library
    from callees
    inner join fitting
        on
            callees.pattern = fitting.pattern
            and callees.exception is not distinct from fitting.exception
            and callees.library = fitting.library
    group by callees.use_id
),

symbols as (
    select file_id, symbol, parent, short_name, kind, node_id from {{ ref('stg_symbols') }}
    where file_id in (select sites.file_id from sites)
)

select
    sites.use_id,
    sites.rule,
    sites.topic,
    sites.role,
    sites.settings::json as settings,
    sites.form,
    sites.name,
    matched.library,
    sites.object_id,
    sites.file_id,
    sites.repo,
    sites.path,
    sites.line,
    sites.last_line,
    coalesce(symbols.node_id, sites.file_node_id) as node_id,
    symbols.short_name as symbol_name,
    symbols.kind as symbol_kind,
    parents.node_id as parent_id,
    sites.arguments
from sites
left join matched on sites.use_id = matched.use_id
left join symbols on sites.file_id = symbols.file_id and sites.symbol = symbols.symbol
left join
    symbols as parents
    on symbols.file_id = parents.file_id and symbols.parent = parents.symbol
-- A rule with `marks` has no pattern, since the extractor has seen the mark in the file.
where matched.use_id is not null or sites.pattern = ''
