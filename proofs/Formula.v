(** The formula that [prove] states: with R rounds of c cuts of degree d each,
    the dimension is at most 2n times the sum of the floors of log2 (22 d c R). *)
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From GJ Require Import Dimension Regions Patterns.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.

Section Estimate.
Local Open Scope ring_scope.

Lemma near_one_power (R : realFieldType) (x : R) k : 0 <= x -> (1 + x) ^+ k * (1 - k%:R * x) <= 1.
Proof.
move=> ge0; elim: k => [|k IH]; first by rewrite mul0r subr0 mulr1.
apply: le_trans IH; rewrite exprSr -mulrA ler_wpmul2l ?exprn_ge0 ?addr_ge0 ?ler01 // -subr_ge0.
have -> : 1 - k%:R * x - (1 + x) * (1 - k.+1%:R * x) = k.+1%:R * (x * x) by rewrite mulrSr; ring.
by rewrite mulr_ge0 ?ler0n ?mulr_ge0.
Qed.

(** This is F(z)/z^n at z = 1/(2kd + d - 1), where each factor is 1 + 1/(2k). *)
Lemma regions_power n k d : (0 < n)%N -> (0 < k)%N ->
  (regions n (nseq (k * n) d.+1) <= (4 * (2 * k * d.+1 + d)) ^ n)%N.
Proof.
move=> n0 k0; set D := (2 * k * d.+1 + d)%N; have large : (2 <= D)%N by rewrite /D; nia.
have D0 : 0 < D%:R :> rat by rewrite ltr0n ltnW.
have K0 : 0 < (2 * k)%:R :> rat by rewrite ltr0n muln_gt0.
have z0 : 0 <= D%:R^-1 :> rat by rewrite invr_ge0 ltW.
have half : D%:R^-1 <= 2%:R^-1 :> rat by rewrite lef_pinv ?posrE // ler_nat.
have converges e : e \in nseq (k * n) d.+1 -> (e%:R - 1) / D%:R < 1 :> rat.
  by rewrite mem_nseq => /andP[_ /eqP ->]; rewrite mulrSr addrK ltr_pdivr_mulr // mul1r ltr_nat /D; nia.
have := regions_estimate z0 n (le_lt_trans half (isT : 2%:R^-1 < 1 :> rat)) converges.
rewrite big_nseq iter_mulr_1 mulrSr addrK.
have -> : (1 + D%:R^-1) / (1 - d%:R / D%:R) = 1 + (2 * k)%:R^-1 :> rat.
  have rest : D%:R - d%:R = (2 * k)%:R * d.+1%:R :> rat by rewrite natrD addrK natrM.
  have top : 1 + D%:R^-1 = (D%:R + 1) / D%:R :> rat by rewrite mulrDl mul1r divff ?lt0r_neq0.
  have bottom : 1 - d%:R / D%:R = (D%:R - d%:R) / D%:R :> rat by rewrite mulrBl divff ?lt0r_neq0.
  rewrite top bottom invf_div mulrA (divfK (lt0r_neq0 D0)) rest.
  apply: (canLR (mulfK _)); first by rewrite mulf_neq0 ?pnatr_eq0 // muln_eq0 -lt0n.
  by rewrite mulrDl mul1r mulKf ?lt0r_neq0 // -rest mulrSr addrA subrK.
rewrite exprVn ler_pdivr_mulr ?exprn_gt0 // -(ler_nat [numDomainType of rat]) => /le_trans; apply.
rewrite natrX (natrM _ 4) [X in _ <= X]exprMn ler_wpmul2r ?exprn_ge0 ?ler0n //.
rewrite (natrM _ 2 2) [X in _ <= X]exprMn exprM.
have rest : 2%:R^-1 <= 1 - D%:R^-1 :> rat by rewrite ler_subr_addl -ler_subr_addr.
have base : 0 <= (1 + (2 * k)%:R^-1) ^+ k :> rat by rewrite exprn_ge0 // addr_ge0 // invr_ge0 ltW.
apply: ler_pmul; rewrite ?(exprn_ge0 _ base) ?invr_ge0 ?(le_trans _ rest) //.
  apply: le_trans (ler_eexpr _ _) => //; rewrite -[2%:R]invrK lef_pinv ?posrE //.
  exact: lt_le_trans rest.
apply: ler_expn2r; rewrite ?nnegrE //.
have := @near_one_power _ ((2 * k)%:R^-1 : rat) k; rewrite invr_ge0 ltW // => /(_ isT).
by rewrite {2}natrM invfM mulrCA divff ?pnatr_eq0 -?lt0n // -ler_pdivl_mulr.
Qed.
End Estimate.

Lemma copies_nseq s c d : copies s (nseq c d) = nseq (s * c) d.
Proof. by elim: s => // s IH; rewrite mulSn nseqD -IH. Qed.

Section Formula.
Variables (n rounds : nat) (cuts degree : nat -> nat).
Hypotheses (n_gt0 : 0 < n) (rounds_gt0 : 0 < rounds).
Hypotheses (cuts_gt0 : forall j, 0 < cuts j) (degree_gt0 : forall j, 0 < degree j).

Definition bits j := trunc_log 2 (22 * degree j * cuts j * rounds).
Definition all_bits := \sum_(0 <= j < rounds) bits j.
Definition formula := 2 * n * all_bits.

Lemma formula_outgrows :
  \prod_(0 <= j < rounds) regions n (copies formula (nseq (cuts j) (degree j))) < 2 ^ formula.
Proof.
pose mean := all_bits %/ rounds; have large : 4 <= mean.
  rewrite leq_divRL // mulnC -{1}[rounds]subn0 -sum_nat_const_nat leq_sum // => j _.
  by apply: trunc_log_max => //; have := cuts_gt0 j; have := degree_gt0 j; rewrite (_ : 2 ^ 4 = 16) //; nia.
have below : mean * rounds <= all_bits := leq_trunc_div _ _.
have above : all_bits < mean.+1 * rounds := ltn_ceil _ rounds_gt0.
have doubles : 3 * mean.+1 <= 2 ^ mean.
  by rewrite -(subnK large); elim: (mean - 4) => // q; rewrite addSn expnS; lia.
have each j : regions n (copies formula (nseq (cuts j) (degree j))) < 2 ^ ((bits j + mean) * n).
  have := @trunc_log_ltn 2 (22 * degree j * cuts j * rounds) isT; rewrite -/(bits j) expnS.
  have := cuts_gt0 j; case: (degree j) (degree_gt0 j) => // d _ c0 lt_bits.
  have k0 : 0 < 2 * all_bits * cuts j by rewrite !muln_gt0 c0 (leq_trans _ below) // muln_gt0 (leq_trans _ large).
  rewrite copies_nseq (_ : _ * cuts j = 2 * all_bits * cuts j * n); last by rewrite /formula; lia.
  apply: leq_ltn_trans (regions_power d n_gt0 k0) _; rewrite expnM ltn_exp2r // expnD.
  have := leq_mul (ltnW lt_bits) doubles; have := leq_mul (leqnn (d.+1 * cuts j)) above.
  have := leq_mul (leqnn d.+1) k0; move: (2 ^ _) (2 ^ _) (mean.+1) (cuts j) => x y q c; clear; lia.
apply: (@leq_trans (\prod_(0 <= j < rounds) 2 ^ ((bits j + mean) * n))).
  rewrite -(prednK rounds_gt0); elim: rounds.-1 => [|r IH]; first by rewrite !big_nat1.
  by rewrite !(big_nat_recr r.+1) // ltn_mul.
rewrite -expn_sum leq_exp2l // -big_distrl big_split sum_nat_const_nat subn0 /= -/all_bits /formula.
by move: below; move: (mean) => q; clear; nia.
Qed.

Theorem formula_bounds_dimension (R : realFieldType) Instance (runs : _ -> Instance -> Prop) answer
    delta History history :
  cut_count R n delta -> (forall j, degree j <= delta) ->
  @in_rounds R n Instance runs answer History history rounds (fun j => nseq (cuts j) (degree j)) ->
  vc_dimension_below runs answer formula.
Proof.
move=> counted small split; apply: dimension_of_patterns formula_outgrows.
by apply: patterns_of_rounds counted _ split => j; rewrite all_nseq /= small orbT.
Qed.
End Formula.
