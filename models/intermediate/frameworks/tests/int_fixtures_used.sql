{{ config(materialized='table', meta={'reach': fixtures_reach()}) }}

with recursive parts as (
    select * from {{ ref('int_test_parts') }}
),

runs as (
    select * from {{ ref('int_test_runs') }}
),

visible as materialized (
    select holders.*, parts.* exclude (holder_id)
    from {{ ref('int_test_holders') }} as holders
    inner join parts on holders.holder_id = parts.holder_id
    where parts.role in ('fixture', 'hook', 'mark')
),

fixtures as (
    select scope_id, name, definition_id as fixture_id, provider_id, distance from visible
    where role = 'fixture'
),

requests as (
    select definition_id as taker_id, holder_id, name, rule, expression_id from parts
    where role = 'request'
),

own_names as (
    select distinct definition_id, name from parts
    where role = 'fixture'
),

wanted as (
    select requests.* exclude (holder_id), requests.holder_id as scope_id, false as is_test
    from requests
    semi join own_names on requests.taker_id = own_names.definition_id
    union all by name
    select requests.* exclude (holder_id), runs.scope_id, true as is_test
    from requests
    inner join runs on requests.taker_id = runs.test_id
    union all by name
    select runs.test_id as taker_id, runs.scope_id, visible.name, visible.rule, true as is_test
    from runs
    inner join visible on runs.scope_id = visible.scope_id
    where visible.role != 'hook' and visible.rule is not null
),

-- A fixture that asks for its own name gets the one that it overrides.
chosen as materialized (
    select wanted.*, fixtures.fixture_id, fixtures.provider_id
    from wanted
    inner join fixtures on wanted.scope_id = fixtures.scope_id and wanted.name = fixtures.name
    where wanted.taker_id != fixtures.fixture_id
    qualify rank() over (
        partition by wanted.taker_id, wanted.scope_id, wanted.name order by fixtures.distance
    ) = 1
),

-- What a fixture asks for is sought from the test, which may see an override of it.
nested as materialized (
    select fixtures.scope_id, requests.taker_id, fixtures.fixture_id
    from requests
    inner join own_names on requests.taker_id = own_names.definition_id
    inner join fixtures on requests.name = fixtures.name
    where requests.name != own_names.name
    qualify
        fixtures.distance
        = min(fixtures.distance) over (partition by fixtures.scope_id, fixtures.name)
    union all
    select fixtures.scope_id, chosen.taker_id, chosen.fixture_id
    from chosen
    inner join fixtures on chosen.taker_id = fixtures.fixture_id and chosen.name = fixtures.name
),

needed as (
    select scope_id, fixture_id as first_id, null::bigint as taker_id, fixture_id from chosen
    where is_test
    union
    select needed.scope_id, needed.first_id, nested.taker_id, nested.fixture_id
    from needed
    inner join nested on needed.scope_id = nested.scope_id and needed.fixture_id = nested.taker_id
),

overrides as (
    select needed.* from needed
    anti join chosen on needed.taker_id = chosen.taker_id and needed.fixture_id = chosen.fixture_id
    where needed.taker_id is not null
),

-- A hook hides those of its name in the bases of its class.
hooks as (
    select scope_id, definition_id, rule from visible
    where role = 'hook' and not is_conftest and (is_innermost or reaches_nested)
    qualify
        name is null or distance = min(distance) over (partition by scope_id, owner_id, name)
),

used as (
    select taker_id, fixture_id, rule, name, expression_id, provider_id from chosen
    union all by name
    select chosen.taker_id, overrides.fixture_id, 'pytest.override' as rule
    from chosen
    inner join overrides
        on chosen.scope_id = overrides.scope_id and chosen.fixture_id = overrides.first_id
    where chosen.is_test
    union all by name
    select runs.test_id as taker_id, hooks.definition_id as fixture_id, hooks.rule
    from runs
    inner join hooks on runs.scope_id = hooks.scope_id
    where runs.is_case or hooks.rule != 'unittest.hook'
)

select distinct
    {{ file_of('taker_id') }} as file_id,
    * exclude (provider_id),
    provider_id as type_id
from used
