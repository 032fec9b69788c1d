% The well-founded semantics through SWI-Prolog's tabling. Reads judge input.
:- initialization(main, main).
:- set_prolog_flag(table_space, 16_000_000_000), set_prolog_flag(stack_limit, 8_000_000_000).
:- dynamic edge/2.
:- table bob_wins/2, alice_wins/2.

bob_wins(Bob, Alice) :- Bob \== Alice, edge(Bob, To), tnot(alice_wins(To, Alice)).
alice_wins(Vertex, Vertex).
alice_wins(Bob, Alice) :- Bob \== Alice, edge(Alice, To), tnot(bob_wins(Bob, To)).

main :-
    read_string(user_input, _, Text),
    split_string(Text, " \n", " \n", Words),
    convlist([Word, Number]>>number_string(Number, Word), Words, [_|Numbers]),
    cases(Numbers, 1).

cases([], _).
cases([_, Count|Numbers], Case) :-
    retractall(edge(_, _)),
    abolish_all_tables,
    edges(Count, Numbers, [Bob, Alice|Rest]),
    (call_delays(bob_wins(Bob, Alice), _) -> Verdict = 'Yes' ; Verdict = 'No'),
    format("Case #~d: ~w~n", [Case, Verdict]),
    Next is Case + 1,
    cases(Rest, Next).

edges(0, Rest, Rest) :- !.
edges(Count, [From, To|Numbers], Rest) :-
    assertz(edge(From, To)),
    Fewer is Count - 1,
    edges(Fewer, Numbers, Rest).
