{{ config(materialized='table', meta={'reach': dict(
    all_by(
        "select 1 from int_framework_uses where topic = 'messages' and role = 'listener' limit 1",
        ['int_definitions', 'int_parameters', 'int_ancestors', 'int_framework_terms', 'int_framework_values']
    ),
    int_file_projects="select 1 from int_framework_uses where role = 'send_task' limit 1",
    int_symbol_nodes="select 1 from int_framework_uses semi join changed on node_id = id where role = 'task'"
)}) }}

select * from {{ ref('int_listener_links') }}
union all by name
select * from {{ ref('int_task_links') }}
union all by name
select * from {{ ref('int_signal_links') }}
union all by name
select * from {{ ref('int_command_links') }}
