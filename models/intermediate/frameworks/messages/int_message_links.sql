{{ config(materialized='table', meta={'reach': {
    'int_file_projects': "select 1 from int_framework_uses where role = 'send_task' limit 1",
    'int_symbol_nodes':
        "select 1 from int_framework_uses semi join changed on node_id = id where role = 'task'",
}}) }}

select * from {{ ref('int_listener_links') }}
union all by name
select * from {{ ref('int_task_links') }}
union all by name
select * from {{ ref('int_signal_links') }}
union all by name
select * from {{ ref('int_command_links') }}
union all by name
select * from {{ ref('int_class_handler_links') }}
