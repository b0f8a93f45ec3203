(** The count of Basu, Pollack and Roy, as it is stated here, holds for one
    parameter and degree 1. So that hypothesis can be met. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Dimension Hyperplanes.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Line.
Variable R : realFieldType.

Lemma line_direction (p : {mpoly R[1]}) : (degree p <= 1)%N ->
  exists falls : bool, forall a b, a ord0 <= b ord0 -> (-1) ^+ falls * p.@[a] <= (-1) ^+ falls * p.@[b].
Proof.
move=> linear; exists (p@_U_(ord0) < 0) => a b le_ab.
by rewrite !affine_value // !big_ord1 !mulrDr ler_add2r !mulrA -normrEsign ler_wpmul2l.
Qed.

(** Stages that only rise along the line, and together tell the points apart. *)
Lemma rising_stages (Index Point : finType) (x : Point -> R) (stage : Index -> Point -> nat) (most : Index -> nat) :
  (forall i a b, x a <= x b -> (stage i a <= stage i b)%N) -> (forall i a, stage i a <= most i)%N ->
  (forall a b, (forall i, stage i a = stage i b) -> a = b) -> (#|Point| <= (\sum_i most i).+1)%N.
Proof.
move=> rises bounded distinct.
have small a : (\sum_i stage i a < (\sum_i most i).+1)%N by rewrite ltnS leq_sum.
apply: leq_trans (@leq_card _ _ (fun a => Ordinal (small a)) _) _; last by rewrite card_ord.
move=> a b [] same; wlog le_ab : a b same / x a <= x b.
  by move=> ordered; case/orP: (le_total (x a) (x b)) => /ordered ->.
apply: distinct => i; have [_] := @leqif_sum _ predT _ _ _ (fun i _ => leqif_eq (rises i a b le_ab)).
by rewrite same eqxx => /esym /forallP /(_ i) /eqP.
Qed.

Theorem basu_pollack_roy_line : basu_pollack_roy R 1 1.
Proof.
move=> Index Point family point linear distinct.
have [falls rises] := fin_all_exists (fun i => line_direction (linear i)).
pose rising i a := (-1) ^+ falls i * (family i).@[point a].
pose stage (y : R) := ((0 <= y)%R + (0 < y)%R)%N.
apply: leq_trans (@rising_stages _ _ (point^~ ord0) (fun i a => stage (rising i a)) (fun=> 2%N) _ _ _) _.
- move=> i a b /(rises i) le; apply: leq_add; first by case: (boolP (0 <= rising i a)) => // /le_trans ->.
  by case: (boolP (0 < rising i a)) => // /lt_le_trans ->.
- by move=> i a; rewrite /stage; case: ltrgt0P.
- move=> a b stages; apply: distinct => i; suff : Num.sg (rising i a) = Num.sg (rising i b).
    by rewrite !sgrM; apply: mulfI; rewrite sgr_eq0 signr_eq0.
  by have := stages i; rewrite /stage; do 2!case: sgrP.
rewrite sum_nat_const /pattern_bound !big_ord_recl big_ord0 /= bin0 bin1 !mul1n addn0.
by rewrite add1n ltnS leq_mul.
Qed.
End Line.
