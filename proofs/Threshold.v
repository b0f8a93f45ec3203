(** One certificate from end to end, with no hypothesis left. Its program is

      param x
      input a
      if a > 0 { t = a } else { t = 0 }
      return x >= t *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Factored Dimension Regions Patterns Hyperplanes Space.
From GJ Require Import Evidence Sets Paths Meeting Circuit Bound Cuts.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.

Definition greater s := if s is Positive then true else false.
Definition at_least s := if s is Negative then false else true.

(** The entries are a, x, 0, x - a and x - 0. The sets are t and x - t. *)
Definition threshold : evidence (name 1 1) := {|
  entry_at := nth None (map Some
    [:: Named (inr ord0); Named (inl ord0); Number _ 0%R; Apply _ Subtract 1 0; Apply _ Subtract 1 2]);
  same e := if e is 4 then Some 1 else None;
  result o a b := match o, a, b with Subtract, 1, 0 => Some 3 | Subtract, 1, 2 => Some 1 | _, _, _ => None end;
  set_at := nth None [:: Some (Choice 2 [:: inl 0; inl 2]); Some (Combine Subtract (inl 1) (inr 0))];
  listed := nth None [:: Some [:: 0; 2]; Some [:: 3; 1]];
  step_at := nth Excluded [:: Pass; Test greater (inl 0); Pass; Test at_least (inr 1); Answer; Answer];
  assumed := pred0;
  ways_in := nth [::] [:: [::]; [:: (0, 0)]; [:: (1, 0); (1, 1)]; [:: (2, 0)]; [:: (3, 0)]; [:: (3, 1)]];
  chosen _ way := if way.2 is 1 then inl 0 else inl 2;
  answer_at := pred1 5 |}.

Definition next i o := nth None (nth [::] [:: [:: Some 1]; [:: Some 2; Some 2]; [:: Some 3]; [:: Some 4; Some 5]] i) o.

(** The atoms are x, a and the sum x - a. A product is empty, or one atom. *)
Definition atom_x := @Ordinal 3 0 isT.
Definition atom_a := @Ordinal 3 1 isT.
Definition atom_sum := @Ordinal 3 2 isT.
Definition atom (i : 'I_3) : polynomial 1 1 :=
  let x := named (inl ord0) in let a := named (inr ord0) in nth 0%R [:: x; a; (x - a)%R] i.
Definition bound (i : 'I_3) := nth 0 [:: 1; 0; 1] i.
Definition exponents (u : option 'I_3) i := Posz (Some i == u).
Definition threshold_forms : forms [finType of option 'I_3] := {|
  coefficient e := if e is 2 then 0%R else 1%R;
  product := nth None [:: Some atom_a; Some atom_x; None; Some atom_sum; Some atom_x];
  empty := None;
  free u := oapp bound 0 u == 0 |}.

Local Notation of_rat := [rmorphism of @mpolyC 1 [ringType of rat]].
Local Notation form := (form threshold_forms exponents).
Local Notation terms := (two (form 1) (negate (form 0))).

Lemma weights u : above bound exponents u = oapp bound 0 u /\ below bound exponents u = 0.
Proof.
rewrite /above /below /positive_weight /negative_weight !big_ord_recl !big_ord0.
by case: u => [[[|[|[|]]]]|].
Qed.

Lemma nothing_common i : exponent (common terms) i = 0%R.
Proof.
apply/le_anti/andP; split; last by rewrite /= /two; case: ifP.
have := common_le terms ord0 i; have := common_le terms ord_max i.
by move: (exponent (common _) i) => least; case: i => -[|[|[|]]].
Qed.

Lemma difference : sum_atom of_rat atom terms = atom atom_sum.
Proof.
have single j : numerator of_rat atom (cofactor terms j) = numerator of_rat atom (terms j).
  congr (_ * _)%R; first by rewrite /= divr1.
  by apply: eq_bigr => i _; rewrite -[exponent (cofactor _ _) _]/(_ - _)%R nothing_common subr0.
rewrite /sum_atom big_ord_recl big_ord1 !single /numerator !big_ord_recl !big_ord0.
by rewrite [constant _]/= [constant _]/= !rmorphN !rmorph1 !expr0 !expr1 !mulr1 !mul1r mulN1r.
Qed.

Lemma threshold_circuit : circuit_checked of_rat (@named 1 1) threshold atom bound threshold_forms exponents.
Proof.
split=> //.
- case=> -[|[|[|]]] // lt; [by left; rewrite degree_parameter | by left; rewrite degree_constant |].
  right; exists 1%R, (form 1), (negate (form 0)); split; first by rewrite difference mul1r.
    by move=> j [[|[|[|]]]] //; rewrite /two; case: ifP.
  move=> j; rewrite /positive_weight; under eq_bigr => i _ do
    rewrite -[exponent (cofactor _ _) _]/(_ - _)%R nothing_common subr0.
  by rewrite !big_ord_recl big_ord0 /two; case: ifP.
- by move=> u; have [-> ->] := weights u; rewrite addn0.
- by do 3?case=> //.
- case=> [|[|[|[|[|e]]]]] d; rewrite /= ?nth_nil // => -[<-]; eexists; split.
  all: try by [apply: (DerivesNamed _ _ _ (a := atom_a)) | apply: (DerivesNamed _ _ _ (a := atom_x))
              | apply: DerivesNumber |].
  + by apply/DerivesSubtract/(SumsAtom (m := 1%R) (a := atom_sum)); rewrite difference !rmorph1 mul1r.
  + by [].
  + by move=> _ i; rewrite -[LHS]/(_ + _)%R nothing_common.
  + exact/DerivesSubtract/SumsLeft.
  + by [].
  by [].
by case=> [|[|[|[|[|e]]]]] // _ [<-].
Qed.

Lemma threshold_sets : sets_checked threshold threshold_forms.
Proof.
split; first by case=> // -[|[|]] // [|[|[|]]] // _ [<-]; [exists 3 | exists 4].
case=> [|[|i]] s; rewrite /= ?nth_nil // => -[<-].
  by move=> v; rewrite !inE => /orP[] /eqP ->; eexists=> [//|e]; rewrite inE => /eqP ->.
exists [:: 1] => // a; rewrite inE => /eqP ->; exists [:: 0; 2] => // b.
by rewrite !inE => /orP[] /eqP -> _ _; [exists 3 | exists 1].
Qed.

Lemma threshold_links : linked threshold threshold_forms next.
Proof.
split; last by case=> [|[|[|[|[|[|[|]]]]]]].
by case=> [|[|[|[|[|i]]]]] [|[|[|o]]] [|[|[|[|[|[|[|j]]]]]]].
Qed.

Theorem threshold_accepted :
  accepted threshold atom bound threshold_forms exponents (few_cuts atom bound exponents setT [:: 1; 1]).
Proof.
exists next; split; [exact: threshold_circuit | exact: (conj threshold_sets threshold_links) | | |].
- by exists (fun=> @no_facts _); split=> // -[|[|[|[|[|[|[|i]]]]]]] // [|[|]].
- exists predT, predT, (fun i => Some (i, if counts threshold i then None else Some 0)); split=> //.
  + by move=> i s _ _; rewrite all_predT; case: s.
  + by move=> i ->.
  by case=> [|[|[|[|[|i]]]]] [|[|[|o]]].
exists (fun k => if k is 0 then Some (1, 1) else None).
apply: (@SplitCase _ _ _ _ _ _ 0 _ 1 1 greater 0) => // o; apply: NullCase => //.
exists (fun u S => u \in [:: Some atom_sum; Some atom_x] /\ S =1 at_least), predT, predT; split.
  split=> // -[|[|[|[|[|[|[|i]]]]]]] // true_at v l e _ _ [<- <-] [<-]; rewrite !inE; first by move/eqP->.
  by case/orP=> /eqP ->.
pose one_sided := (true, false, false).
exists [:: (Some atom_sum, one_sided); (Some atom_x, one_sided)], predT; split=> //.
- move=> u S [listed eq_S]; exists one_sided; last by rewrite /= !eq_S.
  by move: listed; rewrite !inE => /orP[] /eqP ->.
- by rewrite /= /weighed !big_ord_recl !big_ord0.
by move=> a _; constructor 2 => t i; rewrite inE.
Qed.

Section Program.
Variable R : realFieldType.
Local Open Scope ring_scope.

Definition threshold_answer (x a : 'I_1 -> R) := (if 0 < a ord0 then a ord0 else 0) <= x ord0.

Theorem threshold_unrolls : unrolls threshold (@point 1 1 R) (fun _ _ => True) threshold_answer.
Proof.
move=> x a _; exists (Some (4 + threshold_answer x a)%N); last by move=> _ [<-]; case: threshold_answer.
have [ca cx] : computes threshold (point x a) 0 (a ord0) /\ computes threshold (point x a) 1 (x ord0).
  by split; [apply: (ComputesNamed _ (v := inr ord0)) | apply: (ComputesNamed _ (v := inl ord0))].
apply: (EndsLater (o := 0%N) (j := 1%N)) => //.
apply: (@EndsLater _ _ _ _ _ _ (0 < a ord0)%R 2%N); [|by case: (0 < a ord0)|].
  by exists (Leaf 0), (a ord0); split=> //; [constructor | rewrite /sign_of; case: ltrgt0P].
apply: (EndsLater (o := 0%N) (j := 3%N)) => //.
apply: (@EndsLater _ _ _ _ _ _ (threshold_answer x a) (4 + threshold_answer x a)%N); last 2 first.
- by case: threshold_answer.
- by apply: EndsAnswer; case: threshold_answer.
pose t := if 0 < a ord0 then a ord0 else 0.
exists (Node Subtract (Leaf 1) (Leaf (if 0 < a ord0 then 0%N else 2%N))), (x ord0 - t); split.
- apply: ResolvesCombine (ResolvesEntry _ _ _) _; first by [].
  by case: (0 < a ord0); apply: ResolvesChoice; do ?[by [] | constructor].
- exists (x ord0), t; split=> //; rewrite /t; case: ifP => // _.
  by rewrite -(rmorph0 [rmorphism of @ratr R]); apply: ComputesNumber.
by rewrite /threshold_answer -subr_ge0 -/t /sign_of; case: ltrgt0P.
Qed.

Theorem threshold_dimension : vc_dimension_below (fun _ _ => True) threshold_answer 3.
Proof.
have checked := threshold_accepted.
apply: (certified_dimension threshold_unrolls (finite := set0) (domain := fun=> [::])
  (@cut_count_linear R _) _ checked) => //.
  by move=> x a i _; rewrite inE.
by rewrite /space_patterns big_set0 setD0 cardsT card_ord regions_one_parameter.
Qed.
End Program.
