{{ config(materialized='table_function', parameters=['wanted', 'wide := false']) }}

select *
from {{ ref('tests_of') }}(
    (select list(changed.id) from {{ ref('with_members') }}(wanted) as changed),
    wide := wide
)
