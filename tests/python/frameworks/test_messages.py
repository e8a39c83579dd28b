"""The messages, jobs and commands of the small applications in tests/fixtures/messages."""

import pytest

ENTRY_POINTS = {
    "lockers": """
        listener OpenLocker: DoorHandler.Handle
        listener ShutLocker: DoorHandler.Handle
        listener EmptyLocker: Sweeper.Handle
        listener LockerJammed: Locksmith.INotificationHandler<LockerJammed>.Handle
        route POST /lockers/open
    """,
    "choir": """
        listener ConcertEnded: Steward.onApplicationEvent
        listener ChoirEvent: Steward.minute
        listener ConcertEnded: Steward.countChairs
        listener SingerJoined: Steward.countChairs
        job choir.Steward.tunePiano: Steward.tunePiano
    """,
    "laundry": """
        job laundry.starch: starch_shirts
        job laundry.tasks.fold_sheets: fold_sheets
        job laundry.tasks.iron_sheets: iron_sheets
        command launder: launder
        command dryer: dryer_group
        command dryer spin-fast: spin_fast
        command soak: soak_command
        command open_till: open_till
        command coupons print: print_coupon
        command coupons void-coupon: void_coupon
        command ring-bell: ring_bell
    """,
    "kennel": """
        listener post_delete, post_save from Hound: count_hounds
        listener pre_delete from kennel.Leash: hang_up_leash
        listener post_save from User: greet_keeper
        listener pre_delete: note_any_loss
        listener fed: wash_bowl
        listener fed from Leash: oil_leash
        route GET /kennel/about: KennelPage
    """,
    "ferry": "command moor: moor_ferry",
}
TRIGGERS = {
    "lockers": """
        Attendant.Unlock DoorHandler.Handle mediatr.send
        Attendant.Relock DoorHandler.Handle mediatr.send
        Attendant.Clear Sweeper.Handle mediatr.send
        Attendant.Complain Locksmith.INotificationHandler<LockerJammed>.Handle mediatr.publish
        Program.cs DoorHandler.Handle mediatr.send
        POST /lockers/open DoorHandler.Handle mediatr.send
    """,
    "choir": """
        Conductor.admit Steward.countChairs spring.publish
        Conductor.admit Steward.minute spring.publish
        Conductor.bow Steward.countChairs spring.publish
        Conductor.bow Steward.onApplicationEvent spring.publish
    """,
    "laundry": """
        take_shirts starch_shirts celery.send_task
        take_sheets iron_sheets celery.enqueue
        take_sheets fold_sheets celery.enqueue
        rush_sheets fold_sheets celery.send_task
        test_spin launder click.invoke
        test_spin dryer_group click.invoke
        test_spin spin_fast click.invoke
        test_soak launder click.invoke
        test_soak soak_command click.invoke
        test_any_program launder click.invoke
        test_any_program dryer_group click.invoke
        test_coupon open_till typer.invoke
        test_coupon print_coupon typer.invoke
        test_bell ring_bell typer.invoke
    """,
    "kennel": """
        Hound.groom count_hounds django.save
        take_in count_hounds django.save
        rename_hound count_hounds django.save
        drop_leashes hang_up_leash django.delete
        drop_leashes note_any_loss django.delete
        hire_keeper greet_keeper django.save
        feed wash_bowl django.signal
    """,
    "ferry": "test_moor moor_ferry click.invoke",
}


def lines_of(text):
    return sorted(line.strip() for line in text.strip().splitlines())


def short_names(answer):
    return {row["name"].partition("(")[0].split(".")[-1] for row in answer.dicts()}


@pytest.mark.parametrize("application", ENTRY_POINTS)
def test_an_application_has_its_entry_points(graph, application):
    entries = graph.sql(f"""
        select concat_ws(
            ': ', entries.kind || ' ' || entries.name, split_part(handlers.name, '(', 1)
        )
        from kb_entry_points as entries left join kb_nodes as handlers on handler_id = handlers.id
        where starts_with(entries.path, 'messages/{application}/')
    """)
    assert sorted(entry for (entry,) in entries) == lines_of(ENTRY_POINTS[application])


@pytest.mark.parametrize("application", TRIGGERS)
def test_senders_reach_their_handlers_by_a_rule(graph, application):
    edges = graph.sql(f"""
        select concat_ws(
            ' ', split_part(senders.name, '(', 1), split_part(handlers.name, '(', 1),
            kb_edges.attrs ->> 'rule'
        )
        from kb_edges
        inner join kb_nodes as senders on src_id = senders.id
        inner join kb_nodes as handlers on dst_id = handlers.id
        where kb_edges.type = 'TRIGGERS' and starts_with(senders.path, 'messages/{application}/')
    """)
    assert sorted(edge for (edge,) in edges) == lines_of(TRIGGERS[application])


def test_no_entry_point_may_be_dead(graph):
    verdicts = graph.sql("""
        select distinct may_be_dead from kb_symbol_fan
        where id in (select handler_id from kb_entry_points)
    """)
    assert verdicts.rows == [(False,)]


def test_what_cannot_be_followed_is_listed(graph):
    unresolved = graph.sql("""
        select name, reason, sought_in from kb_unresolved
        where type = 'TRIGGERS' and starts_with(path, 'messages/') order by name
    """)
    assert unresolved.rows == [
        ("LockerEvent", "ambiguous", ["LockerJammed"]),
        ("dryer {}", "unknown", ["dryer spin-fast"]),
        ("laundry.beat_rugs", "unknown", None),
    ]


def test_such_a_place_is_a_blind_spot_of_the_handlers_that_it_may_run(graph):
    def spots(handler):
        return {place["text"] for place in graph.impact(handler).blind_spots.places}

    assert "dryer {}" in spots("spin_fast")
    assert "dryer {}" not in spots("soak_command")


def test_questions_follow_messages(graph):
    assert short_names(graph.callers("messages/lockers/Handlers.cs:13")) == {"Relock"}
    assert short_names(graph.impact("starch_shirts")) == {"take_shirts"}
    assert "count_hounds" in short_names(graph.dependencies("take_in"))
    assert [step["via"] for step in graph.path("test_bell", "ring_bell").dicts()] == [
        None,
        "triggers",
    ]
