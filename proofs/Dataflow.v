(** The core of [prove]: in a graph of a program with its loops left rolled, the
    tables of a cut determine a test's predicate. *)
From mathcomp Require Import all_ssreflect.
Set Implicit Arguments.
Unset Strict Implicit.

Definition update (T : Type) (f : nat -> T) loop t k := if k == loop then t else f k.

(** Which passes of a loop a vertex means: all, the test's own, or the last. One
    node can be met in two of these ways, and is then two vertices. *)
Inductive mode := Every | Current | Final.
Definition scope := nat -> mode.
Definition passes := nat -> nat.

Section Dataflow.
(** The instance is fixed. A value is a function of the parameters, and not the
    number that one run gives it, so only a counted test differs between runs. *)
Variables (Value : Type) (truth : Value -> bool) (number : nat -> Value).
Hypothesis number_inj : injective number.

(** An operation on more values is a chain of [Binary] nodes. A loop's bounds are
    part of its [exit], and whether it took an exit is [Last] of that condition. *)
Inductive node :=
  | Constant of Value
  | Binary of (Value -> Value -> Value) & nat & nat
  | Outcome
  | Choose (condition yes no : nat)
  | Counter (loop : nat)
  | Carried (loop counter first next : nat)
  | Stop (loop exit : nat)
  | Last (loop operand : nat).

(** Loops are numbered after those that hold them. [stop] is a loop's [Stop] node. *)
Variables (graph : nat -> node) (belongs : nat -> pred nat) (stop : nat -> nat).

Definition inside w v := {subset belongs w <= belongs v}.
Definition leaves loop w v :=
  (forall k, k \in belongs v -> k < loop) /\ forall k, k \in belongs w -> k != loop -> k \in belongs v.

Definition well_formed := forall v,
  match graph v with
  | Constant _ | Outcome => True
  | Binary _ a b => inside a v /\ inside b v
  | Choose c a b => [/\ inside c v, inside a v & inside b v]
  | Counter loop => loop \in belongs v
  | Carried loop counter first next =>
      [/\ inside counter v, inside first v, inside next v & forall k, k \in belongs v -> k <= loop]
  | Stop loop exit => leaves loop exit v
  | Last loop w => leaves loop w v /\ inside (stop loop) v
  end.

(** A run, and the passes at which it meets the test. *)
Record visit := Visit {
  computed : nat -> passes -> Prop;
  outcome : nat -> passes -> Value;
  now : passes }.

(** One step of evaluation. A choice asks only for the side taken, and a carried
    value only for the pass before. *)
Definition follows (r : visit) (has : nat -> passes -> Value -> Prop) v (at_ : passes) x : Prop :=
  match graph v with
  | Constant y => x = y
  | Binary f a b => exists y z, [/\ has a at_ y, has b at_ z & x = f y z]
  | Outcome => x = outcome r v at_
  | Choose c a b => exists2 y, has c at_ y & has (if truth y then a else b) at_ x
  | Counter loop => x = number (at_ loop)
  | Carried loop counter first next =>
      has counter at_ (number (at_ loop)) /\
      if at_ loop is before.+1 then has next (update at_ loop before) x else has first at_ x
  | Stop loop exit => exists2 k, x = number k &
      forall j, j <= k -> exists2 y, has exit (update at_ loop j) y & truth y = (j == k)
  | Last loop w => exists2 k, has (stop loop) at_ (number k) & has w (update at_ loop k) x
  end.

Fixpoint within_steps r steps v at_ x : Prop :=
  if steps is fewer.+1 then computed r v at_ /\ follows r (within_steps r fewer) v at_ x else False.

Definition has r v at_ x := exists steps, within_steps r steps v at_ x.

(** The walk back from a test stops at the cut, and meets no open vertex. *)
Definition edges_met (met : nat -> scope -> Prop) v (s : scope) : Prop :=
  match graph v with
  | Constant _ => True
  | Binary _ a b => met a s /\ met b s
  | Outcome => False
  | Choose c a b => [/\ met c s, met a s & met b s]
  | Counter loop => match s loop with Every => True | Current => False | Final => met (stop loop) s end
  | Carried loop counter first next => [/\ met counter s, met first s & met next (update s loop Every)]
  | Stop loop exit => met exit (update s loop Every)
  | Last loop w => met w (update s loop Final)
  end.

Definition is_cut (cut met : nat -> scope -> Prop) := forall v s, met v s -> cut v s \/ edges_met met v s.

Definition in_mode r (m : mode) loop (at_ : passes) : Prop :=
  match m with
  | Every => True
  | Current => at_ loop = now r loop
  | Final => exists2 outer : passes, (forall k, k < loop -> outer k = at_ k) &
               has r (stop loop) outer (number (at_ loop))
  end.

(** The passes [p] of one run and [q] of another are the same row of a table. *)
Definition same_row r r' (s : scope) (p q : passes) loop :=
  [/\ in_mode r (s loop) loop p, in_mode r' (s loop) loop q & s loop = Every -> p loop = q loop].

(** Only rows that both runs computed are compared. *)
Definition same_table r r' v s :=
  forall p q x y, (forall loop, loop \in belongs v -> same_row r r' s p q loop) ->
    has r v p x -> has r' v q y -> x = y.

Section Determined.
Variables (cut met : nat -> scope -> Prop) (r r' : visit).
Hypotheses (formed : well_formed) (closed : is_cut cut met).
Hypothesis tables : forall v s, cut v s -> same_table r r' v s.

(** A loop that has ended did so on the same pass, if the walk met its [Stop]. *)
Definition aligned (s : scope) (p q : passes) loop :=
  same_row r r' s p q loop /\
  (s loop = Final -> forall s', (forall k, k < loop -> s' k = s k) -> met (stop loop) s' -> p loop = q loop).

Lemma aligned_outer s p q s' p' q' loop :
  (forall k, k <= loop -> [/\ s' k = s k, p' k = p k & q' k = q k]) ->
  aligned s p q loop -> aligned s' p' q' loop.
Proof.
move=> same [[in_p in_q row] stops]; have [eq_s eq_p eq_q] := same _ (leqnn loop).
have moved u m (a a' : passes) : (forall k, k <= loop -> a' k = a k) -> in_mode u m loop a -> in_mode u m loop a'.
  move=> eq_a; case: m => //=; rewrite eq_a // => -[outer fits]; exists outer => // k lt_k.
  by rewrite fits // eq_a // ltnW.
rewrite /aligned /same_row eq_s eq_p eq_q; split; first split=> //.
- by apply: moved in_p => k /same[].
- by apply: moved in_q => k /same[].
move=> final t outer; apply: stops => // k lt_k.
by rewrite outer //; have [] := same _ (ltnW lt_k).
Qed.

Lemma aligned_update s p q loop m i j k :
  k < loop -> aligned s p q k -> aligned (update s loop m) (update p loop i) (update q loop j) k.
Proof. by move=> lt_k; apply: aligned_outer => l le_l; rewrite /update ltn_eqF // (leq_ltn_trans le_l). Qed.

Lemma aligned_every s p q loop j : aligned (update s loop Every) (update p loop j) (update q loop j) loop.
Proof. by rewrite /aligned /same_row /update eqxx. Qed.

Lemma determined steps steps' v s p q x y :
  met v s -> (forall loop, loop \in belongs v -> aligned s p q loop) ->
  within_steps r steps v p x -> within_steps r' steps' v q y -> x = y.
Proof.
elim: steps steps' v s p q x y => // steps IH [] // steps' v s p q x y /closed[/tables same rows|].
  by move=> vx vy; apply: (same p q); [move=> loop /rows[] | exists steps.+1 | exists steps'.+1].
move=> + rows [_ +] [_]; have := formed v; have {}IH := IH steps'.
have operand w x' y' : inside w v -> met w s ->
    within_steps r steps w p x' -> within_steps r' steps' w q y' -> x' = y'.
  by move=> sub /IH; apply=> loop /sub /rows.
rewrite /edges_met /follows; case: (graph v) => //.
- by move=> z _ _ -> ->.
- move=> f a b [/operand IHa /operand IHb] [ma mb] [x1 [x2 [a1 b1 ->]]] [y1 [y2 [a2 b2 ->]]].
  by rewrite (IHa _ _ ma a1 a2) (IHb _ _ mb b1 b2).
- move=> c a b [/operand IHc /operand IHa /operand IHb] [mc ma mb] [x1 c1 +] [y1 /(IHc _ _ mc c1) <-].
  by case: (truth x1); [apply: IHa | apply: IHb].
- move=> loop /rows [[_ _ every] final] + -> ->; case: (s loop) every final => // [-> //|_ final].
  by move=> /(final erefl) ->.
- move=> loop c first next [/operand IHc /operand IHf sub innermost] [mc mf mn] [c1 +] [].
  move=> + /(IHc _ _ mc c1) /number_inj <-; case: (p loop) => [|before]; first exact: IHf.
  apply: IH mn _ => k /sub in_v; have := innermost _ in_v; rewrite leq_eqVlt => /orP[/eqP ->|lt_k].
    exact: aligned_every.
  exact/(aligned_update _ _ _ lt_k)/rows.
- move=> loop exit [outer sub] me [i -> first] [j -> second]; congr number.
  have [[x1 e1 t1] [y1 e2]] := (first _ (geq_minl i j), second _ (geq_minr i j)).
  rewrite -(IH _ _ _ _ _ _ me _ e1 e2) ?t1.
    by case: (leqP i j) => _; rewrite eqxx; [move/esym/eqP | move/eqP].
  move=> k /sub; have [-> _|_ /(_ isT) in_v] := eqVneq k loop; first exact: aligned_every.
  exact/(aligned_update _ _ _ (outer _ in_v))/rows.
move=> loop w [[outer sub] sub_stop] mw [i stop1 +] [j stop2]; apply: (IH _ _ _ _ _ _ mw) => k /sub.
have [-> _|_ /(_ isT) in_v] := eqVneq k loop; last exact/(aligned_update _ _ _ (outer _ in_v))/rows.
have below (T : Type) (f : nat -> T) t l : l < loop -> f l = update f loop t l.
  by move=> lt_l; rewrite /update ltn_eqF.
have here (T : Type) (f : nat -> T) t : update f loop t loop = t by rewrite /update eqxx.
rewrite /aligned /same_row /= !here; split; first split=> //=; rewrite ?here.
- by exists p; [apply: below | exists steps].
- by exists q; [apply: below | exists steps'].
move=> _ s' same /IH /(_ _ stop1 stop2) stops; apply/number_inj/stops => l /sub_stop in_v.
apply: aligned_outer (rows _ in_v) => m le_m; have lt_m := leq_ltn_trans le_m (outer _ in_v).
by rewrite same // -below.
Qed.

(** Two visits with the same tables give a test's operand the same value. *)
Theorem cut_determines v x y :
  met v (fun=> Current) -> has r v (now r) x -> has r' v (now r') y -> x = y.
Proof. by move=> mv [steps vx] [steps']; apply: determined mv _ vx. Qed.
End Determined.

(** Each vertex of the cut has one of [values] in each of its rows, so the test
    has at most the product of values^rows predicates. *)
Theorem cut_bounds_predicates (Cut Visit : finType) (vertex : Cut -> nat) (scope_of : Cut -> scope) met
    (values rows : Cut -> nat) (possible : forall c, 'I_(values c) -> Value) (row : forall c, passes -> 'I_(rows c))
    (visits : Visit -> visit) (table : Visit -> forall c, 'I_(rows c) -> 'I_(values c)) v predicate :
  well_formed -> is_cut (fun w s => exists2 c, w = vertex c & {in belongs w, s =1 scope_of c}) met ->
  met v (fun=> Current) ->
  (forall c p q, {in belongs (vertex c), forall k, scope_of c k = Every -> p k = q k} -> row c p = row c q) ->
  (forall a c p x, {in belongs (vertex c), forall k, in_mode (visits a) (scope_of c k) k p} ->
     has (visits a) (vertex c) p x -> x = possible c (table a c (row c p))) ->
  (forall a, has (visits a) v (now (visits a)) (predicate a)) -> injective predicate ->
  #|Visit| <= \prod_c values c ^ rows c.
Proof.
move=> formed closed mv by_every tabulates tested distinct.
pose key a : {dffun forall c, {ffun 'I_(rows c) -> 'I_(values c)}} := [ffun c => finfun (table a c)].
apply: leq_trans (@leq_card _ _ key _) _; last first.
  rewrite card_dep_ffun foldrE big_map big_enum; apply/eq_leq/eq_bigr => c _.
  by rewrite card_ffun !card_ord.
move=> a b /ffunP same; apply/distinct/(cut_determines formed closed _ mv (tested a) (tested b)).
move=> _ s [c -> eq_s] p q x y aligned.
have {}aligned k : k \in belongs (vertex c) -> same_row (visits a) (visits b) (scope_of c) p q k.
  by move=> in_c; rewrite /same_row -eq_s //; apply: aligned.
move=> /tabulates -> => [/tabulates ->|]; try by move=> k /aligned[].
rewrite (by_every c p q); last by move=> k /aligned[].
by have := same c; rewrite !ffunE => /ffunP /(_ (row c q)); rewrite !ffunE => ->.
Qed.
End Dataflow.
