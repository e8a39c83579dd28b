{{ config(materialized='table', meta={
    'by_key': ['int_fixtures_used'],
    'looks_up': ['int_definitions'],
}) }}

with definitions as (
    select definition_id, repo, role, node_id from {{ ref('int_definitions') }}
),

links as (
    select
        used.file_id,
        takers.repo,
        takers.node_id as src_id,
        fixtures.node_id as dst_id,
        bool_or(used.rule = 'pytest.fixture' and fixtures.role = 'function') as is_parameter,
        json_object('rule', min(used.rule)) as attrs
    from {{ ref('int_fixtures_used') }} as used
    inner join definitions as takers on used.taker_id = takers.definition_id
    inner join definitions as fixtures on used.fixture_id = fixtures.definition_id
    group by used.file_id, takers.repo, takers.node_id, fixtures.node_id
)

select * exclude (is_parameter), 'USES_FIXTURE' as type from links
union all
-- A parameter spells its fixture's name, as an annotation spells a type's.
select * exclude (is_parameter), 'USES' as type from links
where is_parameter
