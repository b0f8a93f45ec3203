(** The VC, pseudo- and fat-shattering dimensions, and the count of sign patterns
    by Basu, Pollack and Roy, which is a hypothesis wherever it is needed. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** B(s) is [pattern_bound n delta (s * polynomials)]. *)
Definition pattern_bound (n delta count : nat) : nat :=
  (delta * (2 * delta - 1) ^ (n - 1) * \sum_(j < n.+1) 'C(count, j) * 4 ^ j)%N.

Theorem pattern_bound_monotone n delta delta' count count' :
  (delta <= delta')%N -> (count <= count')%N ->
  (pattern_bound n delta count <= pattern_bound n delta' count')%N.
Proof.
move=> le_delta le_count; apply: leq_mul.
  apply: leq_mul => //; case: (n - 1)%N => // e.
  by rewrite leq_exp2r // leq_sub2r // leq_mul.
by apply: leq_sum => j _; rewrite leq_mul // leq_bin2l.
Qed.

(** The cited theorem, which holds for [delta >= 1]: points at which a family
    of polynomials has pairwise different signs number at most the bound. *)
Definition basu_pollack_roy (R : realFieldType) (n delta : nat) : Prop :=
  forall (Index Point : finType) (family : Index -> {mpoly R[n]})
         (point : Point -> 'I_n -> R),
    (forall i, degree (family i) <= delta)%N ->
    (forall a b,
       (forall i, Num.sg (family i).@[point a] = Num.sg (family i).@[point b]) ->
       a = b) ->
    (#|Point| <= pattern_bound n delta #|Index|)%N.

Section Shattering.
Variables (Parameters Instance : Type).

(** [runs a x]: the program divides by no zero, and its assumptions hold. *)
Variable runs : Parameters -> Instance -> Prop.

Definition shattered (answer : Parameters -> Instance -> bool)
    s (xs : 'I_s -> Instance) :=
  forall label : 'I_s -> bool,
    exists a, forall i, runs a (xs i) /\ answer a (xs i) = label i.

Definition vc_dimension_below answer s :=
  forall t (xs : 'I_t -> Instance), shattered answer xs -> (t < s)%N.

(** A part of a shattered set is shattered, so one size rules out all above. *)
Lemma none_shattered answer s :
  (forall xs : 'I_s -> Instance, ~ shattered answer xs) ->
  vc_dimension_below answer s.
Proof.
move=> none t xs all_labels; rewrite ltnNge; apply/negP => le_st.
apply: (none (xs \o widen_ord le_st)) => label.
have [a fits] := all_labels (fun i => oapp label false (insub (val i))).
by exists a => i; have := fits (widen_ord le_st i); rewrite /= valK.
Qed.

Theorem constant_answers_dimension answer :
  (forall x a b, runs a x -> runs b x -> answer a x = answer b x) ->
  vc_dimension_below answer 1.
Proof.
move=> same; apply: none_shattered => xs all_labels.
have [a /(_ ord0) [ra yes]] := all_labels (fun=> true).
have [b /(_ ord0) [rb]] := all_labels (fun=> false).
by rewrite -(same _ a b) // yes.
Qed.
End Shattering.

Section Losses.
Variables (R : realFieldType) (Parameters Instance : Type).
Variable runs : Parameters -> Instance -> Prop.
Implicit Types loss proxy : Parameters -> Instance -> R.

(** The VC dimension of the answers to "is the loss at least r?". *)
Definition pseudo_dimension_below loss s :=
  vc_dimension_below (fun a (xr : Instance * R) => runs a xr.1)
                     (fun a xr => xr.2 <= loss a xr.1) s.

Definition fat_shattered loss (gamma : R) s (xs : 'I_s -> Instance) :=
  exists r : 'I_s -> R, forall label : 'I_s -> bool, exists a, forall i,
    runs a (xs i) /\
    (if label i then r i + gamma <= loss a (xs i) else loss a (xs i) <= r i - gamma).

Definition fat_dimension_below loss gamma s :=
  forall t (xs : 'I_t -> Instance), fat_shattered loss gamma xs -> (t < s)%N.

(** This covers [gamma = error > 0]. *)
Theorem fat_dimension_of_proxy loss proxy (error gamma : R) s :
  (forall a x, runs a x -> 0 <= proxy a x - loss a x <= error) ->
  error < gamma *+ 2 ->
  pseudo_dimension_below proxy s -> fat_dimension_below loss gamma s.
Proof.
move=> close small below t xs [r all_labels].
apply: (below t (fun i => (xs i, r i + gamma))) => label.
have [a fits] := all_labels label; exists a => i /=.
have [ra side] := fits i; split=> //.
have /andP[] := close _ _ ra; rewrite subr_ge0 ler_subl_addl => above within.
case: (label i) side => side; first exact: le_trans above.
apply/negbTE; rewrite -ltNge (le_lt_trans within) //.
by rewrite (lt_le_trans (ler_lt_add side small)) // mulr2n addrA subrK.
Qed.

Theorem fat_dimension_of_loss loss (gamma : R) s :
  0 < gamma -> pseudo_dimension_below loss s -> fat_dimension_below loss gamma s.
Proof.
move=> gamma_gt0; apply: (@fat_dimension_of_proxy _ _ 0); last by rewrite pmulrn_lgt0.
by move=> a x _; rewrite subrr lexx.
Qed.
End Losses.
