{{ config(materialized='table', meta={
    'by_key': ['int_fixtures_used'],
    'looks_up': ['int_definitions'],
}) }}

with definitions as (
    select definition_id, repo, node_id from {{ ref('int_definitions') }}
)

select
    used.file_id,
    takers.repo,
    takers.node_id as src_id,
    fixtures.node_id as dst_id,
    'USES_FIXTURE' as type,
    json_object('rule', min(used.rule)) as attrs
from {{ ref('int_fixtures_used') }} as used
inner join definitions as takers on used.taker_id = takers.definition_id
inner join definitions as fixtures on used.fixture_id = fixtures.definition_id
group by used.file_id, takers.repo, takers.node_id, fixtures.node_id
