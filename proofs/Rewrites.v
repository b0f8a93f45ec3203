(** The rewrites of tests that hold roots, exponentials and logarithms, and the
    change of parameter. Of [exp] and [log], only the laws below are used. *)
From mathcomp Require Import all_ssreflect all_algebra.
From GJ Require Import Patterns.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** Each old point gives a new one with the same answers. *)
Theorem change_of_parameter (Old New Instance : Type) (change : Old -> New)
    (runs : Old -> Instance -> Prop) answer (runs' : New -> Instance -> Prop) answer' s most :
  (forall a x, runs a x -> runs' (change a) x /\ answer' (change a) x = answer a x) ->
  patterns_at_most runs' answer' s most -> patterns_at_most runs answer s most.
Proof.
move=> alike few xs Point point all_run distinct; have {}alike a i := alike _ _ (all_run a i).
apply: (few xs _ (change \o point)) => [a i|a b same]; first by have [] := alike a i.
by apply: distinct => i; rewrite -(alike a i).2 -(alike b i).2; apply: same.
Qed.

Section Rewrites.
Variable R : realFieldType.

Lemma rising_sign (f : R -> R) x y : {homo f : a b / a < b} -> Num.sg (f x - f y) = Num.sg (x - y).
Proof.
move=> rises; have [below|above|->] := ltgtP x y; last by rewrite !subrr.
  by rewrite !ltr0_sg // subr_lt0 // rises.
by rewrite !gtr0_sg // subr_gt0 // rises.
Qed.

Lemma signed_power_rises k : {homo (fun x : R => x * `|x| ^+ k) : a b / a < b}.
Proof.
move=> a b lt_ab; have [a_ge0|a_lt0] := lerP 0 a.
  by rewrite !ger0_norm -?exprS ?ltr_expn2r // (le_trans a_ge0 (ltW lt_ab)).
have [b_ge0|b_lt0] := lerP 0 b.
  apply: (@lt_le_trans _ _ 0); last by rewrite mulr_ge0 ?exprn_ge0.
  by rewrite nmulr_rlt0 // exprn_gt0 // normr_gt0 ltr0_neq0.
by rewrite -ltr_opp2 -!mulNr !ltr0_norm // -!exprS ltr_expn2r ?ltr_opp2 // oppr_ge0 ltW.
Qed.

Theorem roots (A B X Y : R) k : 0 <= X -> 0 <= Y ->
  Num.sg (A * X + B * Y) = Num.sg (A * `|A| ^+ k * X ^+ k.+1 + B * `|B| ^+ k * Y ^+ k.+1).
Proof.
move=> X0 Y0; rewrite -[B * Y]opprK -(rising_sign _ _ (signed_power_rises k)) normrN mulNr opprK.
by rewrite !normrM (ger0_norm X0) (ger0_norm Y0) !exprMn !exprS mulrACA (mulrACA B).
Qed.

Variables exp log : R -> R.
Hypotheses (exp_rises : {homo exp : a b / a < b}) (exp_positive : forall x, 0 < exp x).
Hypotheses (exp_add : forall x y, exp (x + y) = exp x * exp y) (exp_log : forall x, 0 < x -> exp (log x) = x).

Theorem two_terms (A B : R) : exists a b, forall u v, Num.sg (A * exp u + B * exp v) = Num.sg (a * (u - v) + b).
Proof.
have [->|A0] := eqVneq A 0.
  by exists 0, B => u v; rewrite !mul0r !add0r sgrM (gtr0_sg (exp_positive v)) mulr1.
have factored u v : A * exp u + B * exp v = A * (exp u - (- B / A) * exp v).
  by rewrite mulrBr mulrA (mulrCA A) divff // mulr1 mulNr opprK.
have [opposite|alike] := ltrP 0 (- B / A).
  exists A, (A * - log (- B / A)) => u v; rewrite factored -mulrDr !sgrM -{1}(exp_log opposite) -exp_add.
  by rewrite rising_sign // opprD addrA addrAC.
exists 0, A => u v; rewrite factored mul0r add0r sgrM [X in _ * X]gtr0_sg ?mulr1 // subr_gt0.
by apply: le_lt_trans (exp_positive u); rewrite pmulr_lle0.
Qed.

Theorem logarithms (F G U V : R) : F != 0 -> 0 < U -> 0 < V ->
  Num.sg (F * (log U - log V) + G) = Num.sg (F * (U - V * exp (- G / F))).
Proof.
move=> F0 /exp_log {2}<- /exp_log {2}<-; rewrite -exp_add [RHS]sgrM rising_sign // -sgrM.
by rewrite opprD addrA [in RHS]mulrDr mulNr opprK mulrCA divff // mulr1.
Qed.
End Rewrites.
