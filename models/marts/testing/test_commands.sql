{{ config(materialized='table_function', parameters=['test_ids']) }}

with batches as (
    select
        tests.repo,
        tests.folder,
        tests.runner,
        runners.program,
        runners.arguments,
        runners.filter_separator,
        count(*) as tests,
        list(distinct tests.target order by tests.target) as targets,
        list(distinct tests.filter order by tests.filter) as filters
    from {{ ref('test_selectors') }}(test_ids) as tests
    inner join {{ ref('kb_test_runners') }} as runners on tests.rank = runners.rank
    group by all
)

select
    repo,
    folder,
    runner,
    tests,
    program || ' ' || {{ runner_arguments('batches', 'targets', 'filters') }} as command
from batches
order by repo, folder, runner
