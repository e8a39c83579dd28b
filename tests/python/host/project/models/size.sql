-- A public view of a private one.
{{ config(access='public') }}

select count(*) as files from {{ ref('own_files') }}
