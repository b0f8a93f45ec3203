(** The definitions on small cases: hypotheses can be met, and conclusions
    can fail. *)
From mathcomp Require Import all_ssreflect all_algebra.
From GJ Require Import Dimension Gram Vanishing.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Example pattern_bound_value : pattern_bound 2 2 3 = (2 * 3 * (1 + 3 * 4 + 3 * 16))%N.
Proof. by rewrite /pattern_bound !big_ord_recl big_ord0. Qed.

(** The test [parameter >= input] shatters one instance. *)
Example threshold_dimension (R : realFieldType) :
  ~ vc_dimension_below (fun _ _ : R => True) (fun a x => x <= a) 1.
Proof.
move=> /(_ 1%N (fun=> 0)) below; suff /below : shattered
    (fun _ _ : R => True) (fun a x => x <= a) (fun _ : 'I_1 => 0) by [].
move=> label; exists (if label ord0 then 0 else -1) => i; rewrite (ord1 i : i = ord0).
by case: (label ord0); rewrite ?lexx ?ler0N1.
Qed.

(** On the points 0 and 1, with O = {1} and tau = 2, the term x has the least
    mean square 1/4, at x - 1/2. That one witness decides every psi. *)
Example witnesses_are_sharp (psi : rat) :
  let G := gram (fun (e : nat) (k : 'I_2) => k%:R ^+ e : rat) in
  let c := fun=> - 2%:R^-1 in
  (psi < 4%:R^-1 -> rejects G 2 [:: 0%N] 1%N psi 2%:R c) /\
  (4%:R^-1 <= psi -> accepts G 2 [:: 0%N] 1%N psi 2%:R c).
Proof.
rewrite /rejects /accepts /lower_bound /objective /gradient /norm_max /norm1 /dot /gram /=.
rewrite !big_cons !big_nil !big_ord_recl !big_ord0.
split=> [small|large]; first exact: lt_le_trans small _.
by split=> //; apply: le_trans large.
Qed.
