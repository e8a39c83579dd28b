{{ config(materialized='table_function', parameters=['test_ids']) }}

with batches as (
    select
        tests.repo,
        tests.folder,
        tests.runner,
        runners.command,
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
    {{ shell_line('batches', 'command', 'targets', 'filters') }} as command
from batches
order by repo, folder, runner
