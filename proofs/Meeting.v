(** The questions that the checker counts decide the answer. Two runs that
    agree on them can part at an assumed step, but meet again. *)
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq.
From mathcomp Require Import order ssralg ssrnum ssrint rat.
From GJ Require Import Evidence Sets Paths.
Set Implicit Arguments.
Unset Strict Implicit.

Section Meeting.
Variables (R : realFieldType) (Name : Type) (E : evidence Name).
Variables (Product : eqType) (F : forms Product) (next : nat -> nat -> option nat).

Definition counted_value i :=
  match step_at E i with
  | Test _ v | Split v => if assumed E i then None else Some v
  | _ => None
  end.

Definition counts i := if step_at E i is Answer then true else isSome (counted_value i).

(** A meeting point is a step that counts or answers, or one way into a join
    that decides. *)
Record assumptions_rejoin (needed : pred operand) (decides : pred nat)
    (meeting : nat -> option (nat * option nat)) : Prop := Rejoin {
  counted_needed : forall i v, counted_value i = Some v -> needed v;
  needed_closed : needs_closed E needed decides;
  own_meeting : forall i, counts i -> meeting i = Some (i, None);
  onward_meeting : forall i o j m, ~~ counts i -> next i o = Some j -> meeting j = Some m ->
    meeting i = Some (if decides j then (i, Some o) else m) }.

Definition possible i o (known : facts Product) :=
  if step_at E i is Test true_at (inl e) then exists s, signs_giving F true_at e o known s else True.

(** The walk of one case, which meets only the questions in [asked]. It need
    not go where no predicate lies ahead. *)
Record walk_meets (known : facts Product) (asked : Product -> (sign -> bool) -> Prop)
    (matters reached : pred nat) : Prop := WalkMeets {
  predicate_matters : forall i v, counted_value i = Some v -> ~~ is_free E F v -> matters i;
  earlier_matters : forall i o j, next i o = Some j -> matters j -> matters i;
  start_reached : reached 0;
  next_reached : forall i o j,
    reached i -> next i o = Some j -> possible i o known -> matters j -> reached j;
  reached_asked : forall i true_at v l e,
    reached i -> ~~ assumed E i -> step_at E i = Test true_at v -> members E v = Some l ->
    e \in l -> ~~ free F (product F e) -> asked (product F e) (question F true_at e) }.

Definition evaluated (point : Name -> R) u := exists e r, computes E point e r /\ product F e = u.

Hypotheses (sets : sets_checked E F) (links : linked E F next).
Variables (needed : pred operand) (decides : pred nat) (meeting : nat -> option (nat * option nat)).
Hypothesis rejoin : assumptions_rejoin needed decides meeting.

Lemma way_next i o j : (i, o) \in ways_in E j -> next i o = Some j.
Proof. by rewrite (next_way links) => /eqP. Qed.

Lemma answering_meets (point : Name -> R) i h last : ends E point i h last -> last -> meeting i.
Proof.
elim=> {i h last} // [i h at_i|i h o j last _ /way_next to _ IH /IH].
  by rewrite (own_meeting rejoin) // /counts at_i.
have [/(own_meeting rejoin) -> //|passes] := boolP (counts i).
by case later: (meeting j) => [m|] //; rewrite (onward_meeting rejoin passes to later).
Qed.

Lemma meeting_on_walk (point : Name -> R) i o j h last :
  (i, o) \in ways_in E j -> ends E point j h last -> last ->
  meeting i = if counts i then Some (i, None) else if decides j then Some (i, Some o) else meeting j.
Proof.
move=> /way_next to walk /(answering_meets walk); case later: (meeting j) => [m|] // _.
have [/(own_meeting rejoin) //|passes] := boolP (counts i).
by rewrite (onward_meeting rejoin passes to later); case: decides.
Qed.

(** A run at [i] goes on to its meeting point, and enters no join that decides
    before that. *)
Definition at_meeting (point : Name -> R) h last (m : nat * option nat) :=
  (m = (last, None) /\ step_at E last = Answer) \/
  exists o j, [/\ m.2 = (if counts m.1 then None else Some o), takes E point h m.1 o,
                  (m.1, o) \in ways_in E j & ends E point j (enter h (m.1, o) j) (Some last)].

Lemma runs_to_meeting point i h last :
  ends E point i h (Some last) ->
  exists m h', [/\ meeting i = Some m, {in decides, h =1 h'} & at_meeting point h' last m].
Proof.
move eq_last: (Some last) => ending walk; elim: walk eq_last => {i h ending} //.
  move=> i h at_i [->]; exists (i, None), h; split=> //; last by left.
  by rewrite (own_meeting rejoin) // /counts at_i.
move=> i h o j ending took way walk IH eq_last; rewrite -eq_last in walk.
rewrite (meeting_on_walk way walk isT); case is_counted: (counts i).
  by exists (i, None), h; split=> //; right; exists o, j; rewrite /= is_counted.
case deciding: (decides j).
  by exists (i, Some o), h; split=> //; right; exists o, j; rewrite /= is_counted.
have [m [h' [-> agree there]]] := IH eq_last; exists m, h'; split=> // k dk.
by rewrite -agree // /enter; case: eqP dk => // ->; rewrite unfold_in deciding.
Qed.

Variables (known : facts Product) (asked : Product -> (sign -> bool) -> Prop).
Variables matters reached : pred nat.
Hypothesis meets : walk_meets known asked matters reached.

Variables (p q : Name -> R) (at_p at_q : Product -> R).
Hypotheses (p_meaning : interprets E F p at_p) (q_meaning : interprets E F q at_q).
Hypothesis same_instance : forall u, free F u -> at_p u = at_q u.
Hypothesis in_case : hold known at_p.
Hypothesis same_replies : forall u S, asked u S -> evaluated p u -> evaluated q u ->
  S (sign_of (at_p u)) = S (sign_of (at_q u)).

Lemma stays_reached h i o j :
  (matters i -> reached i) -> takes E p h i o -> (i, o) \in ways_in E j -> matters j -> reached j.
Proof.
move=> here took /way_next to ahead.
apply: (next_reached meets (here (earlier_matters meets to ahead)) to _ ahead).
have := after_holds p_meaning in_case took; rewrite /possible /hold /after.
case: (step_at E i) => // true_at [] // e /(_ (product F e)); rewrite eqxx => gives.
by exists (sign_of (at_p (product F e))).
Qed.

Lemma same_outcome h h' i o o' :
  counts i -> (matters i -> reached i) -> {in decides, h =1 h'} ->
  takes E p h i o -> takes E q h' i o' -> o = o'.
Proof.
move=> + here agree; have := @counted_needed _ _ _ rejoin i.
have := @predicate_matters _ _ _ _ meets i; have := @reached_asked _ _ _ _ meets i.
have alike := resolves_alike (needed_closed rejoin) agree.
rewrite /counts /counted_value /takes.
case: (step_at E i) => [|true_at v|v||] //; case: (assumed E i) => // ask ahead /(_ v erefl) nv _
  [t [r [vt tr ->]]] [t' [r' [/(alike _ _ _ vt nv) <- tr' ->]]] //.
have [fv|varies] := boolP (is_free E F v).
  by rewrite (free_value sets p_meaning q_meaning same_instance vt fv tr tr').
have /here is_reached := ahead v erefl varies.
move: varies; rewrite /is_free; case eq_l: (members E v) => [l|] // _.
have [e [in_l ce ce']] := shared_member sets p_meaning q_meaning vt tr tr' eq_l.
rewrite (tested_entry _ p_meaning ce) (tested_entry _ q_meaning ce').
have [/same_instance -> //|varies] := boolP (free F (product F e)).
congr nat_of_bool; apply: same_replies; [exact: ask eq_l _ _ | by exists e, r | by exists e, r'].
Qed.

Theorem questions_decide last last' :
  ends E p 0 (fun=> None) (Some last) -> ends E q 0 (fun=> None) (Some last') -> last = last'.
Proof.
suff general i h ending : ends E p i h ending -> ending = Some last -> (matters i -> reached i) ->
    forall i' h', meeting i = meeting i' -> {in decides, h =1 h'} ->
    ends E q i' h' (Some last') -> last = last'.
  by move=> /general /(_ erefl (fun=> start_reached meets)); apply.
elim=> {i h ending} // [i h at_i [<-] _ i' h'|i h o j ending took way walk IH eq_last here i' h'].
  rewrite (own_meeting rejoin); last by rewrite /counts at_i.
  move=> eq_m _ /runs_to_meeting [m [h'' []]]; rewrite -eq_m => -[<-] _ [[[]] //|[o [j [_]]]].
  by rewrite /takes /= at_i.
have onward := IH eq_last (stays_reached here took way); rewrite eq_last in walk.
rewrite (meeting_on_walk way walk isT) => eq_m agree other.
have [stops|] := boolP (counts i || decides j); last first.
  case/norP=> /negPf passes /negPf idle; apply: onward other; first by rewrite -eq_m passes idle.
  by move=> k dk; rewrite -agree // /enter; case: eqP dk => // ->; rewrite unfold_in idle.
have [m [h'' [at_m agree' there]]] := runs_to_meeting other.
have {}agree : {in decides, h =1 h''} by move=> k dk; rewrite agree ?agree'.
have {at_m stops}eq_m : m = (i, if counts i then None else Some o).
  by move: eq_m stops; rewrite at_m; case: (counts i) => /= [[]|+ dj] //; rewrite dj => -[].
move: there; rewrite eq_m => -[[[<- _] at_i]|[o' [j' [/= eq_o took' way' walk']]]].
  by move: took; rewrite /takes at_i.
have {}eq_o : o = o'.
  case is_counted: (counts i) eq_o; last by case.
  by move=> _; apply: same_outcome is_counted here agree took took'.
move: way' walk'; rewrite -eq_o => /way_next; rewrite (way_next way) => -[<-].
by apply: onward => // k dk; rewrite /enter agree.
Qed.
End Meeting.
