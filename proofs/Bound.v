(** From checked evidence to the questions that decide the answer, and to the
    bound of a certificate of version 1. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Dimension Patterns Gauss Evidence Sets Paths Meeting Circuit.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Names.
Variables (n inputs : nat).

(** A parameter on the left, or an input on the right. *)
Definition name := ('I_n + 'I_inputs)%type.
Definition polynomial := {mpoly {mpoly rat[inputs]}[n]}.
Definition named (v : name) : polynomial := match v with inl i => 'X_i | inr j => ('X_j)%:MP end.

Variable R : realFieldType.
Definition point (a : 'I_n -> R) (x : 'I_inputs -> R) (v : name) :=
  match v with inl i => a i | inr j => x j end.

Definition instance (x : 'I_inputs -> R) : {rmorphism polynomial -> {mpoly R[n]}} :=
  [rmorphism of map_mpoly [rmorphism of mmap [rmorphism of @ratr R] x]].

Lemma instance_named a x v : (instance x (named v)).@[a] = point a x v.
Proof.
by case: v => i /=; rewrite ?map_mpolyX ?mevalXU // map_mpolyC mevalC /= mmapX mmap1U.
Qed.

Lemma instance_flat p x a b : (degree p <= 0)%N -> (instance x p).@[a] = (instance x p).@[b].
Proof. by rewrite leqn0 => /eqP /degree0_constant ->; rewrite /= map_mpolyC !mevalC. Qed.
End Names.

Lemma sign_of_sg (R : realFieldType) (x y : R) : Num.sg x = Num.sg y -> sign_of x = sign_of y.
Proof. by rewrite /sign_of -(sgr_lt0 x) -(sgr_gt0 x) => ->; rewrite sgr_lt0 sgr_gt0. Qed.

Section Bound.
Variables (R : realFieldType) (n inputs : nat) (E : evidence (name n inputs)).

(** What the checker derives for the circuit. *)
Variables (atoms : nat) (atom : 'I_atoms -> polynomial n inputs) (bound : 'I_atoms -> nat).
Variables (Product : finType) (F : forms Product) (exponents : Product -> 'I_atoms -> int).
Local Notation above := (above bound exponents).
Local Notation below := (below bound exponents).
Local Notation of_rat := [rmorphism of @mpolyC inputs [ringType of rat]].
Local Notation questions := (Product -> (sign -> bool) -> Prop).

(** Every rule of the checker passes, and in each case the questions that its
    walk meets are [few]. *)
Definition accepted (few : questions -> Prop) :=
  exists next, [/\ circuit_checked of_rat (@named n inputs) E atom bound F exponents,
    sets_checked E F /\ linked E F next,
    exists arriving, none_is_missed E F next arriving,
    exists needed decides meeting, assumptions_rejoin E next needed decides meeting &
    exists cases, every_case E F cases (fun known =>
      exists asked matters reached, walk_meets E F next known asked matters reached /\ few asked) 0 (@no_facts _)].

Variable runs : ('I_n -> R) -> ('I_inputs -> R) -> Prop.
Variable answer : ('I_n -> R) -> ('I_inputs -> R) -> bool.
Hypothesis program : unrolls E (@point n inputs R) runs answer.

(** On each instance, few questions about fractions of low degree decide the answer. *)
Theorem predicates_decide few x : accepted few ->
  exists (asked : questions) (top bottom : Product -> polynomial n inputs),
  let at_ a p := (instance n x p).@[a] in
  [/\ few asked, forall u, (degree (top u) <= above u)%N, forall u, (degree (bottom u) <= below u)%N,
    forall u, cancels_to of_rat atom exponents u (top u) (bottom u) &
    forall a b, runs a x -> runs b x ->
      (forall u S, asked u S -> at_ a (bottom u) != 0 -> at_ b (bottom u) != 0 ->
        S (sign_of (at_ a (top u) / at_ a (bottom u))) = S (sign_of (at_ b (top u) / at_ b (bottom u)))) ->
      answer a x = answer b x].
Proof.
move=> [next [circuit [sets links] [arriving complete] [needed [decides [meeting rejoin]]] [cases split]]].
have [top [bottom [le_top le_bottom cancels fractions]]] :=
  circuit_fractions circuit R (mpoly_lowest_terms (@field_lowest_terms _)).
pose at_product a u := (instance n x (top u)).@[a] / (instance n x (bottom u)).@[a].
have both a := fractions [rmorphism of meval a \o instance n x] _ (instance_named a x).
have meaning a : interprets E F (point a x) (at_product a) := (both a).1.
have alike a b u : free F u -> at_product a u = at_product b u.
  rewrite (free_weights circuit) addn_eq0 => /andP[/eqP flat_top /eqP flat_bottom].
  by congr (_ / _); apply: instance_flat; [rewrite -flat_top | rewrite -flat_bottom].
have [//|known [asked [matters [reached [meets is_few]]]] in_case] :=
  some_case (at_p := at_product (fun=> 0)) split.
exists asked, top, bottom; split=> // a b.
have answers c : runs c x -> exists2 i, ends E (point c x) 0 (fun=> None) (Some i) & answer c x = answer_at E i.
  move=> /program [last walk]; have := stays_in_graph sets links complete (meaning c) walk.
  by case: last walk => // i walk _ /(_ i erefl); exists i.
move=> /answers [i walk_a ->] /answers [j walk_b ->] same; congr (answer_at E _).
apply: (questions_decide sets links rejoin meets (meaning a) (meaning b) (alike a b) _ _ walk_a walk_b).
  by apply: in_case; split; [apply: (meaning a).1 | apply: alike].
move=> u S is_asked [e [r [/(both a).2 + eq_u]]] [e' [r' [/(both b).2 + eq_u']]].
by rewrite eq_u eq_u'; apply: same.
Qed.

(** Version 1: a predicate is one polynomial, or two if it has weight below. *)
Definition few_polynomials delta polynomials (asked : questions) :=
  exists predicates : seq Product, [/\ forall u S, asked u S -> u \in predicates,
    {in predicates, forall u, maxn (above u) (below u) <= delta}%N &
    (size predicates + count (fun u => 0 < below u) predicates <= polynomials)%N].

Theorem certified_signs delta polynomials s :
  basu_pollack_roy R n delta -> accepted (few_polynomials delta polynomials) ->
  patterns_at_most runs answer s (pattern_bound n delta (s * polynomials)).
Proof.
move=> counted checked; apply: patterns_of_signs counted _ => x.
have [asked [top [bottom [[all_u [listed small few]] le_top le_bottom _ decide]]]] := predicates_decide x checked.
exists (map (instance n x) (map top all_u ++ map bottom (filter (fun u => 0 < below u)%N all_u))); split.
- by rewrite size_map size_cat !size_map size_filter.
- move=> _ /mapP[p tested ->]; apply: leq_trans (instance_degree _ _) _; move: tested.
  rewrite mem_cat => /orP[] /mapP[u]; last rewrite mem_filter => /andP[_].
    by move=> /small + ->; rewrite geq_max => /andP[/(leq_trans (le_top u))].
  by move=> /small + ->; rewrite geq_max => /andP[_ /(leq_trans (le_bottom u))].
move=> a b ra rb same; apply: decide => // u S /listed is_listed _ _; congr (S _); apply: sign_of_sg.
rewrite !sgrM !sgrV; congr (_ * _); first by rewrite same // map_f // mem_cat map_f.
have [flat|varies] := posnP (below u); last first.
  by rewrite same // map_f // mem_cat orbC map_f // mem_filter varies.
by congr (Num.sg _); apply: instance_flat; rewrite -flat.
Qed.

Theorem certified_dimension_by_signs delta polynomials s :
  basu_pollack_roy R n delta -> accepted (few_polynomials delta polynomials) ->
  (pattern_bound n delta (s * polynomials) < 2 ^ s)%N -> vc_dimension_below runs answer s.
Proof. by move=> counted /(certified_signs (s := s) counted); apply: dimension_of_patterns. Qed.

Theorem certified_dimension_zero delta : accepted (few_polynomials delta 0) -> vc_dimension_below runs answer 1.
Proof.
move=> checked; apply: constant_answers_dimension => x a b ra rb.
have [asked [top [bottom [[all_u [listed _ none]] _ _ _ decide]]]] := predicates_decide x checked.
by apply: decide => // u S /listed; case: (all_u) none.
Qed.
End Bound.
