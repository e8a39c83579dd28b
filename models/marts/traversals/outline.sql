{{ config(materialized='table_function', parameters=['wanted']) }}

select *
from {{ ref('contents') }}(wanted)
where type in ('Directory', 'File', {{ given_values('passage_kinds') }})
